import type { Commit, TestRun } from "../session";
import { type SimpleCommand, splitCommands } from "./shell-words";

export interface ShellCall {
  /** The command line, without the `bash -c` that the agent put around it. */
  readonly command: string;
  /** Whether it exited with 0. */
  readonly succeeded: boolean;
  /** A function, because output is bulky and seldom needed. */
  readonly output: () => string;
  /** The commit that the agent saw it make. */
  readonly sha?: string;
}

const names = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Programs that run the rest of their command line. */
const LAUNCHERS = names(
  "time timeout env sudo nice xvfb-run cross-env npx pnpx bunx uvx uv poetry pipenv pdm hatch bundle python python3 py php run exec dlx do then",
);
const TEST_PROGRAMS = names(
  "jest vitest mocha ava tap jasmine pytest py.test unittest tox nox rspec phpunit pest ctest bats gotestsum invoke-pester",
);
/** Programs that run tests when one of their arguments says so. */
const TASK_RUNNERS = names(
  "npm pnpm yarn bun deno turbo nx lerna ng make just task rake rails go cargo mvn mvnw gradle gradlew sbt lein dotnet swift mix dart flutter composer artisan manage.py playwright bazel zig stack cabal xcodebuild",
);
const OTHER_TASKS = names("install i add remove rm uninstall init new create view info why build get list");
const TEST_TASK = /^(?:[\w:-]{0,60}:)?(?:tests?|nextest|e2e)(?:[:_-][\w:-]{1,60})?$/;
const TEST_SCRIPT = /^(?:run[_-]?)?tests?\.(?:sh|ps1|py|m?js)$/;
const NOT_A_RUN = names("--help --version --collect-only --listTests --list --no-run");
const FAILURE_REPORT = /\b[1-9]\d{0,6} (?:failed|failing|failures?)\b|^(?:--- )?FAIL(?:ED)?\b|^(?:#|ℹ) fail [1-9]/m;
const PASS_REPORT = /\b[1-9]\d{0,6} (?:passed|passing)\b/;
const COMMIT_REPORT = /^\[[^\]\n]{1,300} ([\da-f]{7,64})\] (.*)$/gm;

interface Tests {
  readonly command: string;
  readonly comeLast: boolean;
}

/** Agents run the same tests over and over. */
let latest: { readonly line: string; readonly tests: Tests | undefined } | undefined;

/** The tests that a call ran, without the commands around them, so that runs of the same tests can be compared. */
export function testRunOf({ command, succeeded, output }: ShellCall): Omit<TestRun, "ts"> | undefined {
  if (!/test|jest|mocha|ava|tap|jasmine|[tn]ox|rspec|phpunit|pest|bats|e2e/i.test(command)) return undefined;
  if (latest?.line !== command) latest = { line: command, tests: testsIn(command) };
  const { tests } = latest;
  return tests && { command: tests.command, passed: tests.comeLast ? succeeded : passedByOutput(output(), succeeded) };
}

function testsIn(line: string): Tests | undefined {
  const commands = splitCommands(line);
  const last = commands.findLastIndex(runsTests);
  const parts = commands.slice(0, last + 1).filter((words) => words[0] === "cd" || runsTests(words));
  return last < 0 ? undefined : { command: parts.map(spell).join(" && "), comeLast: last === commands.length - 1 };
}

/** After `npm test | tail` the exit code is that of `tail`, so the output has the first say. */
function passedByOutput(output: string, succeeded: boolean): boolean {
  return !FAILURE_REPORT.test(output) && (succeeded || PASS_REPORT.test(output));
}

/** A command as one would type it, up to its first redirection. */
function spell(words: SimpleCommand): string {
  const end = words.findIndex((word) => /^[\d&]?>/.test(word));
  const kept = end < 0 ? words : words.slice(0, end);
  return kept.map((word) => word.replace(/^(\w+=)?(.*)$/s, quoteValue)).join(" ");
}

function quoteValue(_word: string, name: string | undefined, value: string): string {
  return (name ?? "") + (/[\s"';&|()*]/.test(value) ? `"${value.replaceAll('"', '\\"')}"` : value);
}

/** The commits that git reported, else those that a quiet and successful call asked for. */
export function commitsMadeBy({ command, succeeded, output, sha }: ShellCall): Omit<Commit, "ts">[] {
  if (!command.includes("commit")) return [];
  const requests = splitCommands(command).map(invocation).filter(isCommit);
  if (requests.length === 0) return [];
  const report = output();
  const reported = [...report.matchAll(COMMIT_REPORT)].map(([, id, subject = ""]) => ({ sha: id, subject }));
  if (reported.length > 0 || !succeeded || /nothing (?:added )?to commit|no changes added/.test(report))
    return reported;
  return requests
    .map((words) => ({ subject: subjectOf(words), ...(sha && requests.length === 1 && { sha }) }))
    .filter((commit) => commit.subject || commit.sha);
}

function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat)$|(?<=^python3)\.\d{1,2}$/, "");
}

/** The program's name and its arguments, without the variables, launchers and their options before it. */
function invocation(words: SimpleCommand): string[] {
  const start = words.findIndex((word) => !LAUNCHERS.has(programName(word)) && !/^(?:\w+=|-|\d)/.test(word));
  return start < 0 ? [] : [programName(words[start] ?? ""), ...words.slice(start + 1)];
}

function runsTests(command: SimpleCommand): boolean {
  const [program = "", ...args] = invocation(command);
  if (args.some((arg) => NOT_A_RUN.has(arg))) return false;
  if (TEST_PROGRAMS.has(program) || TEST_SCRIPT.test(program)) return true;
  if (program === "node" || program === "tsx")
    return args.some((arg) => /^--test$|\.(?:test|spec)\.[cm]?[jt]s$/.test(arg));
  if (program === "bash" || program === "sh") return TEST_SCRIPT.test(programName(args[0] ?? ""));
  if (!TASK_RUNNERS.has(program)) return false;
  const task = args.find((arg) => OTHER_TASKS.has(arg) || TEST_TASK.test(arg) || TEST_PROGRAMS.has(arg));
  return task !== undefined && !OTHER_TASKS.has(task);
}

function isCommit([program, ...args]: readonly string[]): boolean {
  const subcommand = args.find((arg, index) => !arg.startsWith("-") && !/^-[cC]$/.test(args[index - 1] ?? ""));
  return program === "git" && subcommand === "commit" && !args.includes("--dry-run");
}

function subjectOf(words: readonly string[]): string {
  const flag = words.findIndex((word) => /^(?:-[a-z]{0,4}m|--message)$/.test(word));
  const message = flag < 0 ? words.find((word) => word.startsWith("--message="))?.slice(10) : words[flag + 1];
  const [first = "", second = ""] = (message ?? "").split("\n");
  return (first.startsWith("$(cat ") ? second : first).trim();
}
