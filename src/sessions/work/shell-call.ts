import { type SimpleCommand, splitCommands } from "./shell-words";

/** A command line that an agent ran to its end. */
export interface ShellCall {
  /** Without the `bash -c` that the agent put around it. */
  readonly command: string;
  /** Whether it exited with 0. Undefined where the transcript does not say. */
  readonly succeeded: boolean | undefined;
  /** A function, because output is bulky and seldom needed. */
  readonly output: () => string;
  /** The folder that it started in, when that is known. */
  readonly cwd?: string;
  /** The commit that the agent saw it make. */
  readonly sha?: string;
}

/** One command of a line, with what it really runs. */
export interface ShellCommand extends SimpleCommand {
  /** In lower case, without its folder, and without the variables and launchers before it. */
  readonly program: string;
  readonly args: readonly string[];
  /** Where earlier `cd` commands of the line have led. Empty when there were none. */
  readonly folder: string;
}

export const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Programs that run the rest of their command line. */
const LAUNCHERS =
  names(`time timeout gtimeout env sudo nice nohup command exec xvfb-run cross-env dotenv rtk npx pnpx bunx
  uvx uv poetry pipenv pdm hatch bundle python python3 py php run dlx do then else if ! {`);
const SHELLS = names("bash sh zsh");

/** Programs that show, move or fetch text. Whatever they print or are given, they checked nothing. */
export const PLAIN_TOOLS =
  names(`cat bat nl head tail less more sed awk grep egrep rg ag find fd ls tree wc sort uniq cut tr
  diff jq yq xargs tee echo printf cd pushd popd pwd which type file stat du df mkdir rmdir rm cp mv ln touch chmod open
  sleep wait kill pkill ps lsof true false test [ [[ for done fi while case esac export set unset source . } git gh glab
  curl wget tmux date perl get-content get-childitem select-string select-object set-location write-output`);

/** Agents run the same line over and over. */
let latest: { readonly line: string; readonly invocations: readonly ShellCommand[] } | undefined;

export function invocationsIn(line: string): readonly ShellCommand[] {
  if (latest?.line !== line) latest = { line, invocations: readLine(line, "") };
  return latest.invocations;
}

function readLine(line: string, start: string): ShellCommand[] {
  let folder = start;
  return splitCommands(line).flatMap((command): ShellCommand[] => {
    const at = command.words.findIndex((word) => !LAUNCHERS.has(programName(word)) && !/^(?:\w+=|-|\d)/.test(word));
    const [first = "", ...args] = command.words.slice(Math.max(0, at));
    const program = programName(first);
    if (program === "cd" && args[0]) folder = joinPath(folder, args[0]);
    if (!SHELLS.has(program) || !/^-l?c$/.test(args[0] ?? "")) return [{ ...command, program, args, folder }];
    const inner = readLine(args[1] ?? "", folder);
    return inner.map((one) => (one === inner.at(-1) ? { ...one, joint: command.joint } : one));
  });
}

export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat)$|(?<=^python3)\.\d{1,2}$/, "");
}

/** Joins paths as a shell would, whichever system they are from. */
export function joinPath(folder: string, path: string): string {
  if (!folder || /^(?:[/\\~$]|[a-z]:)/i.test(path)) return path;
  const parts = folder.replace(/(?<=.)\/$/, "").split("/");
  for (const part of path.split("/")) {
    if (part === ".." && !/^\.{0,2}$/.test(parts.at(-1) ?? "")) parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/").replace(/^\.\/|^\/(?=\/)/, "");
}

/** Words as one would type them. */
export function spell(words: readonly string[]): string {
  const quote = (_word: string, name: string | undefined, value: string): string =>
    (name ?? "") + (/[\s"';&|()*<>]/.test(value) ? `"${value.replaceAll('"', '\\"')}"` : value);
  return words.map((word) => word.replace(/^(\w+=)?(.*)$/s, quote)).join(" ");
}

/** The value of an option, as in `-m TEXT` or `--message=TEXT`. Of a here-document, its text. */
export function optionValue(args: readonly string[], option: RegExp): string | undefined {
  const at = args.findIndex((word) => option.test(word.split("=", 1).join("")));
  const word = args[at];
  const value = word?.includes("=") ? word.slice(word.indexOf("=") + 1) : word && args[at + 1];
  return value?.startsWith("$(cat ") ? value.slice(value.indexOf("\n") + 1) : value;
}
