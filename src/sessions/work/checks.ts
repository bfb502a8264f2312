// Finds the tests, builds and linters among an agent's commands, by what they are called and by what they print.
import type { Outcome } from "../session";
import { type CheckOutput, checkOutput } from "./check-output";
import { type ShellCommand, invocationsIn, names, PLAIN_TOOLS, programName, type ShellCall, spell } from "./shell-call";

export interface CheckRun {
  /** Without pipes and the commands around it, so that runs of one check can be compared. */
  readonly command: string;
  readonly outcome: Outcome;
  readonly error: string;
}

type Purpose = "test" | "lint" | "build" | "all";

const PURPOSES: readonly (readonly [Purpose, ReadonlySet<string>])[] = [
  [
    "test",
    names(`test tests spec specs e2e nextest coverage jest vitest mocha ava tap jasmine pytest py.test unittest tox nox
    rspec phpunit pest ctest bats gotestsum invoke-pester`),
  ],
  [
    "lint",
    names(`lint typecheck types fmt format vet clippy analyze eslint oxlint biome prettier stylelint tsc tsgo ruff mypy
    pyright flake8 pylint black rubocop phpstan gofmt staticcheck shellcheck swiftlint`),
  ],
  ["build", names("build compile assemble xcodebuild msbuild ninja")],
  ["all", names("check checks verify validate ci precommit preflight")],
];
/** Words before which a check's name is only what is installed, started or looked up. */
const OTHER_TASKS = names(
  "install i add remove rm uninstall update init new create view info why get list ls help dev watch serve cache linters config",
);
const NOT_A_RUN = /^(?:--help|-h|--version|version|--collect-only|--listTests|-?-list|--no-run|--watch|--dry-run)$/;
const TAKES_VALUE = names("--filter -F --prefix --cwd --dir -C --workspace -w --project --directory");
const TEST_FILE = /[._-](?:test|spec)\.\w+$/;
const WORDS_OF_A_TASK = 3;
const LONGEST_COMMAND = 400;

/** Filters that pass the end of an output on. */
const KEEPS_END = names("tail tee cat");
/** Commands that seldom fail, so that a failing line is the fault of the check in it. */
const HARMLESS = names("cd echo export set source . pwd true");
/** These run whatever the project defines, in any language. */
const TASK_RUNNERS = names("make just mise task turbo nx bazel");
/** Their tests cannot pass unless the code builds. */
const COMPILERS = names("go cargo dotnet mvn mvnw gradle gradlew swift");
const FAMILIES = [
  names("npm pnpm yarn bun node tsx jest vitest mocha tsc eslint oxlint biome prettier"),
  names("pytest py.test unittest tox nox"),
];

/** What a command is for, and the words that say so: the program, then its task. */
interface Named {
  readonly purpose: Purpose;
  readonly task: string;
  /** The arguments after the task. */
  readonly rest: readonly string[];
}

function purposeOfName(name: string): Purpose | undefined {
  const words = [name, ...name.toLowerCase().split(/[:_.-]/)];
  if (words.some((word) => OTHER_TASKS.has(word))) return undefined;
  return PURPOSES.find(([, known]) => words.some((word) => known.has(word)))?.[0];
}

function isInlineScript({ words }: ShellCommand): boolean {
  return words.some(
    (word, index) => /^-[ce]?$/.test(word) && /^(?:python|node|ruby|py$)/.test(programName(words[index - 1] ?? "")),
  );
}

function nameOf(invocation: ShellCommand): Named | undefined {
  const { program, args } = invocation;
  if (PLAIN_TOOLS.has(program) || isInlineScript(invocation) || args.some((arg) => NOT_A_RUN.test(arg)))
    return undefined;
  const own = purposeOfName(program);
  if (own && OTHER_TASKS.has(args[0] ?? "")) return undefined;
  if (own) return { purpose: own, task: program, rest: args.filter((arg) => arg !== "run") };
  if (/^(?:node|tsx)$/.test(program) && args.some((arg) => arg === "--test" || TEST_FILE.test(arg)))
    return { purpose: "test", task: "test", rest: args.filter((arg) => arg !== "--test") };

  const words = args.filter((arg, at) => !arg.startsWith("-") && !TAKES_VALUE.has(args[at - 1] ?? ""));
  for (const [index, word] of words.slice(0, WORDS_OF_A_TASK).entries()) {
    if (OTHER_TASKS.has(word) || (program === "npm" && index === 0 && word === "ci")) return undefined;
    const isScript = index === 0 && /^(?:bash|sh|zsh|node|pwsh)$/.test(program);
    const purpose = isScript || /^[\w:-]+$/.test(word) ? purposeOfName(programName(word)) : undefined;
    // An option such as `--filter web` narrows a task from before it too.
    if (purpose)
      return { purpose, task: word, rest: args.filter((arg, at) => at > args.indexOf(word) || TAKES_VALUE.has(arg)) };
  }
  return undefined;
}

/** The checks that a call ran. Where a failure cannot be laid on one of several, they are given as one. */
export function checksRunBy(call: ShellCall): CheckRun[] {
  const line = invocationsIn(call.command);
  const output = checkOutput(call.output);
  let checks = line.filter(nameOf);
  if (checks.length === 0) {
    const last = line.findLast(({ program }) => !PLAIN_TOOLS.has(program));
    if (!last || isInlineScript(last) || !output.isFromTests()) return [];
    checks = [last];
  }
  checks = checks.filter(({ joint, words }) => joint !== "&" && words.join(" ").length <= LONGEST_COMMAND);

  const outcomes = checks.map((check) => outcomeOf(check, line, call, output, checks));
  if (outcomes.includes("failed") && output.namesNoTask()) return [];
  if (checks.length > 1 && outcomes.includes("failed"))
    return [{ command: commandOf(checks, call), outcome: "failed", error: output.error() }];
  return checks.map((check, index) => {
    const outcome = outcomes[index] ?? "unknown";
    return { command: commandOf([check], call), outcome, error: outcome === "failed" ? output.error() : "" };
  });
}

function outcomeOf(
  check: ShellCommand,
  line: readonly ShellCommand[],
  { command, succeeded }: ShellCall,
  output: CheckOutput,
  checks: readonly ShellCommand[],
): Outcome {
  const after = line.slice(line.indexOf(check));
  const pipeEnd = after.findIndex(({ joint }) => joint !== "|");
  const isHeard = pipeEnd === 0 || command.includes("pipefail");
  // Only `&&` hands a failure on to the exit code of the line.
  const decidesExit =
    isHeard && after.slice(Math.max(0, pipeEnd), -1).every(({ joint }) => joint === "&&" || joint === "|");
  const isTest = (nameOf(check)?.purpose ?? "test") === "test";
  if (decidesExit && succeeded === true) return isTest && output.ranNoTests() ? "unknown" : "passed";

  const isAlone = line.every((other) => checks.includes(other) || HARMLESS.has(other.program));
  if (decidesExit && succeeded === false && isAlone) return "failed";
  const isWhole = after.slice(1, pipeEnd + 1).every(({ program }) => KEEPS_END.has(program));
  const passes = output.reportsPass(isWhole);
  // A command after it may be the one that complains, as a push that is refused does.
  const othersFollow = pipeEnd < after.length - 1 && succeeded === false;
  if (output.reportsFailure() && !(passes && othersFollow && !/\d fail|FAIL/.test(output.error()))) return "failed";
  // Of several checks, the last one prints last, and a test runner's summary is the tests'.
  const isOwnReport = isTest && checks.length > 1 ? output.isFromTests() : check === checks.at(-1);
  return passes && isOwnReport ? "passed" : "unknown";
}

function commandOf(checks: readonly ShellCommand[], { cwd }: ShellCall): string {
  let folder = cwd ?? "";
  const parts = checks.flatMap((check) => {
    const moves = check.folder !== "" && check.folder !== folder;
    folder = check.folder || folder;
    const words = check.words.slice(check.words.findIndex((word) => !/^(?:do|then|else|if|time|!|\{)$/.test(word)));
    return moves ? [spell(["cd", check.folder]), spell(words)] : spell(words);
  });
  return parts.join(" && ");
}

/** What the commands of a check are for. One that was known only by its output runs tests. */
export function purposesOf(command: string): Purpose[] {
  return invocationsIn(command).flatMap((one) => (one.program === "cd" ? [] : (nameOf(one)?.purpose ?? "test")));
}

/** How much of a failed command was run again by later ones that passed. */
export function coverageOf(failed: string, passed: readonly string[]): "all" | "some" | "none" {
  const checksIn = (command: string): ShellCommand[] =>
    invocationsIn(command).filter(({ program }) => program !== "cd");
  const later = passed.flatMap(checksIn);
  const covered = checksIn(failed).map((check) => later.some((other) => covers(other, check)));
  return covered.every(Boolean) ? "all" : covered.includes(true) ? "some" : "none";
}

function covers(wide: ShellCommand, narrow: ShellCommand): boolean {
  const [outer, inner] = [nameOf(wide), nameOf(narrow)];
  if (wide.folder && wide.folder !== narrow.folder) return false;
  if (!outer || !inner) return spell(wide.words) === spell(narrow.words);

  const isKin =
    wide.program === narrow.program || FAMILIES.some((set) => set.has(wide.program) && set.has(narrow.program));
  const runsAll = outer.purpose === "all" || /:(?:all|ci)$/.test(outer.task);
  // A variant such as `test:e2e`, or a build tag, selects what the plain task leaves out.
  const variant = (named: Named): string =>
    `${/[:_-].*/.exec(named.task)?.[0] ?? ""}${/-tags[= ]\S+/.exec(named.rest.join(" "))?.[0] ?? ""}`;
  const isSameTask = outer.task === inner.task && wide.program === narrow.program;
  // One linter says nothing of another.
  const isAlike =
    outer.purpose === inner.purpose && (outer.purpose !== "lint" || isSameTask || lintKind(outer) === lintKind(inner));
  const compilesIt = outer.purpose === "test" && inner.purpose === "build" && COMPILERS.has(narrow.program);
  if (!(isKin || TASK_RUNNERS.has(wide.program)) || !(isAlike || compilesIt || outer.purpose === "all")) return false;
  if (!runsAll && variant(outer) !== variant(inner) && !(inner.task === narrow.program && variant(outer) === ""))
    return false;
  const selects = selectorsOf(inner);
  return selectorsOf(outer).every((selector) =>
    selects.some((other) => other === selector || other.startsWith(`${selector}/`)),
  );
}

function lintKind({ task }: Named): string {
  if (/tsc|tsgo|type|mypy|pyright/.test(task)) return "types";
  return /fmt|format|prettier|black/.test(task) ? "format" : "lint";
}

/** The arguments that narrow a run to some files or tests. */
function selectorsOf({ rest }: Named): string[] {
  return rest
    .filter((arg, at) => !/^(?:-timeout|-count|-tags|--reporter|-o|-n)$/.test(rest[at - 1] ?? ""))
    .filter(
      (arg) => !arg.startsWith("-") || TAKES_VALUE.has(arg) || /^-?-(?:run|grep|filter|testNamePattern)=/.test(arg),
    )
    .map((arg) => arg.replace(/^\.\/|\/?(?:\.\.\.)?$/g, ""))
    .filter((arg) => arg !== "" && arg !== ".");
}
