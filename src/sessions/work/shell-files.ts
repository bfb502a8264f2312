import { type ShellCommand, invocationsIn, joinPath, names, PLAIN_TOOLS, type ShellCall } from "./shell-call";

const READERS = names("cat bat nl head tail less sed wc get-content");
const SEARCHERS = names("grep egrep rg");
/** A name with an ending, or one of the usual ones without. Nothing that the shell would expand. */
const FILE_NAME = /^(?![-~])[^*?$`{}<>|;=,\\\n]{0,400}(?:\.[a-z]\w{0,11}|(?:Make|Docker|[Jj]ust|Gem|Rake)file)$/i;
const NOT_PROJECT = /^\/(?:dev|proc)\/|(?:^|\/)\.(?:git|github|claude|venv)$|\.(?:log|out|bak|orig|tmp)$/;

/** The files that a command line wrote and read, as far as its words show. Paths are relative where it had no folder. */
export function filesUsedBy({ command, cwd = "" }: ShellCall): { edited: string[]; read: string[] } {
  const line = invocationsIn(command);
  const pathsIn = (pick: (invocation: ShellCommand) => readonly string[]): string[] =>
    line.flatMap((invocation) =>
      pick(invocation)
        .filter((word) => FILE_NAME.test(word))
        .map((word) => joinPath(joinPath(cwd, invocation.folder || "."), word))
        .filter((path) => !NOT_PROJECT.test(path) && !/^[~$]|\/\$/.test(path)),
    );
  return { edited: [...new Set(pathsIn(written))], read: pathsIn(read) };
}

function operandsOf(args: readonly string[]): string[] {
  return args.filter((arg) => !arg.startsWith("-"));
}

/** The first operand of `sed`, `perl` and `grep` is a script or a pattern, and so is each one after `-e`. */
function afterScript(args: readonly string[]): string[] {
  const isScript = (index: number): boolean => /^-[a-z]*e$/.test(args[index - 1] ?? "");
  const operands = operandsOf(args.filter((_, index) => !isScript(index)));
  return args.some((_, index) => isScript(index)) ? operands : operands.slice(1);
}

function written({ program, args, targets }: ShellCommand): readonly string[] {
  switch (program) {
    case "tee":
    case "touch":
    case "rm":
    case "mv":
      return operandsOf(args);
    case "cp":
      return operandsOf(args).slice(-1);
    case "git":
      return args[0] === "mv" || args[0] === "rm" ? operandsOf(args.slice(1)) : [];
    case "sed":
    case "perl":
      return args.some((arg) => /^-[a-zA-Z\d]{0,4}i|^--in-place/.test(arg)) ? afterScript(args) : targets;
    case "set-content":
    case "add-content":
    case "out-file":
      return operandsOf(args).slice(0, 1);
    default:
      // What any other program is redirected into is its report.
      return PLAIN_TOOLS.has(program) ? targets : [];
  }
}

function read({ program, args }: ShellCommand): readonly string[] {
  if (program === "sed" || SEARCHERS.has(program)) return afterScript(args);
  return READERS.has(program) ? operandsOf(args) : [];
}
