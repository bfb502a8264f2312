// What the output of a test, build or lint command says about its outcome. Runners differ, but their words are few.
import { shorten } from "../../platform/text";
import { cleanText } from "../../secrets/clean-text";

/** Verdicts stand at the ends of a long output. */
const READ_AT_EACH_END = 12_000;
const ERROR_LINES = 4;
const ERROR_LINE_LENGTH = 200;

const COLOUR = /\p{Cc}\[[\d;?]{0,20}[a-zA-Z]/gu;
const FAILURE =
  /(?<![\w./-])[1-9]\d{0,6} (?:(?:tests?|specs?|files?|examples?) )?(?:fail(?:ed|ing|ures?|s)?|errors?)(?![\w-])|^[ \t]{0,8}(?:--- )?FAIL(?:ED|URES?)?\b|^(?:#|ℹ) fail [1-9]|\b(?:Failures|Errors|[Ff]ailed|failures|errors)[:=] ?[1-9]|^not ok |BUILD FAIL|Build FAILED|test result: FAILED|\berror(?: (?:TS|CS)\d+|\[E\d+\]):|^error: |^npm (?:ERR!|error) |ELIFECYCLE|\*\*\* .{0,200}Error \d|(?:exited|failed) with (?:exit )?(?:code|status) [1-9]|ERROR task failed|^panic: |^[1-9]\d{0,5} issues?:|^\S{1,200}\.go:\d+:\d+: |command not found/m;
/** Totals, which a runner prints once and last. */
const PASS_TOTAL =
  /(?<![\w./-])[1-9]\d{0,6} (?:(?:tests?|specs?) )?pass(?:ed|ing)?(?![\w-])|^(?:#|ℹ) pass [1-9]|[1-9]\d{0,6} (?:examples?|tests?|runs?)\b[^\n]{0,40}, 0 failures|^OK(?: \(|\r?$)|^Passed!|BUILD SUCCESS|Build succeeded|All (?:checks|tests) passed|(?<![\w.])0 issues\b|no issues found|[Cc]ompiled successfully|✓ built in|^Found 0 (?:errors|warnings)/m;
/** What a runner prints for each part, so that a filter may have let only the good parts through. */
const PASS_OF_A_PART = /^ok {1,4}\t?\S+\s+(?:[\d.]+s|\(cached\))(?![^\n]*no tests to run)|^PASS\r?$/m;
const NO_TESTS =
  /\bno tests? (?:ran|to run|found|were found|files found|matched)|collected 0 items|\b(?:Ran|running) 0 tests|^(?:#|ℹ) tests 0\b|(?<![\d.])0 (?:passing|examples)\b|\[no test files\]/im;
const NO_TASK = /no task \S+ found|Missing script|Script not found|No rule to make target|does not contain recipe/i;
const TEST_REPORT =
  /^[^\n]{0,40}(?<![\w./-])\d{1,7} (?:passed|passing|failing|failed, \d+ passed)\b|^ ?\d{1,7} (?:pass|fail)\r?$|^--- (?:FAIL|PASS): |^ok {1,4}\t\S|^(?:#|ℹ) (?:pass|fail) \d|^test result: |^Ran \d+ tests?\b|\d (?:examples?|tests?), \d+ failures?|^Tests run: \d/m;
const CAUSE =
  /error|fail|panic|exception|expected|assert|undefined|cannot|not found|time[ds]? ?out|✗|✖|×|●|^\s*\S+:\d+[:(]/i;
const NO_CAUSE =
  /^Exit code|\b0 (?:fail|error)|^\s*(?:at |ok\b|=== (?:RUN|PAUSE|CONT)|--- PASS|PASS\b|✓|✔|\(pass\)|\$ |> |\[\S+\] \$ )|^FAIL\s*$/;

export interface CheckOutput {
  /** It has a test runner's summary, whatever the command was called. */
  isFromTests(): boolean;
  reportsFailure(): boolean;
  /** `isWhole` is false behind a filter that may have hidden a failure. */
  reportsPass(isWhole: boolean): boolean;
  ranNoTests(): boolean;
  /** The runner has no such task, so the agent only guessed its name. */
  namesNoTask(): boolean;
  /** The few lines that say why it failed. */
  error(): string;
}

/** Reads the output only when it is first asked about. */
export function checkOutput(read: () => string): CheckOutput {
  let kept: string | undefined;
  const text = (): string => (kept ??= endsOf(read()).replace(COLOUR, ""));
  const reportsPass = (isWhole: boolean): boolean =>
    PASS_TOTAL.test(text()) ||
    (isWhole && PASS_OF_A_PART.test(text().replace(/^PASS\r?\nok .*no tests to run.*/gm, "")));
  return {
    isFromTests: () => TEST_REPORT.test(text()),
    reportsFailure: () => FAILURE.test(text()),
    reportsPass,
    ranNoTests: () => NO_TESTS.test(text()) && !reportsPass(true),
    namesNoTask: () => text().length < 600 && NO_TASK.test(text()),
    error: () => errorLines(text()),
  };
}

function endsOf(output: string): string {
  if (output.length <= 2 * READ_AT_EACH_END) return output;
  const [head, tail] = [output.slice(0, READ_AT_EACH_END), output.slice(-READ_AT_EACH_END)];
  // Half a line may be half a secret, which redaction would not know.
  return head.slice(0, head.lastIndexOf("\n") + 1) + (tail.includes("\n") ? tail.slice(tail.indexOf("\n") + 1) : "");
}

/** From the first line that reports a failure, since what a passing test logs before it may look like errors too. */
function errorLines(output: string): string {
  const lines = output.split(/\r?\n/).filter((line) => line.trim() && !NO_CAUSE.test(line));
  const first = lines.findIndex((line) => FAILURE.test(line));
  const causesIn = (part: readonly string[]): string[] => part.filter((line) => CAUSE.test(line) || FAILURE.test(line));
  const from = causesIn(lines.slice(Math.max(0, first)));
  const before = causesIn(lines.slice(0, Math.max(0, first))).slice(-ERROR_LINES);
  const causes =
    from.length >= ERROR_LINES
      ? from
      : [...before.slice(Math.max(0, before.length + from.length - ERROR_LINES)), ...from];
  const shown = causes.length > 0 ? [...new Set(causes)].slice(0, ERROR_LINES) : lines.slice(-2);
  return shown.map((line) => shorten(cleanText(line.trim()), ERROR_LINE_LENGTH)).join("\n");
}
