import { asObject, asString, type JsonObject } from "../../platform/fields";
import { rulesFor } from "../../platform/paths";
import type { Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { asId, type ClaudeCall } from "./calls";
import { resultText } from "./content";
import type { Said } from "./prompts";
import { answersBeforeLeaving, answersIn, answersInProse, answerTo } from "./questions";
import { failureOf } from "./refusals";

const EDIT_TOOLS = new Set(["Edit", "Write", "MultiEdit", "NotebookEdit"]);
const SHELL_TOOLS = new Set(["Bash", "PowerShell"]);
/** Plans and memories, in a config folder of any name. */
const OWN_FILE =
  /[\\/](?:\.claude[\w-]{0,40}[\\/]plans[\\/][^\\/]{1,255}\.md$|projects[\\/](?:[A-Za-z]-)?-[\w-]{1,255}[\\/]memory[\\/])/;

/** A tool's result with all that surrounds it. `at.key` is the id of the call. */
export interface CallResult {
  readonly at: Stamp;
  readonly call: ClaudeCall;
  readonly row: JsonObject;
  readonly result: JsonObject;
  /** The file that plan mode writes to, wherever the settings put it. */
  readonly planFile: string | undefined;
}

/** Stands in for a call whose row was lost, from what its result says. */
export function guessCall(row: JsonObject): ClaudeCall {
  const details = asObject(row.toolUseResult);
  const path = asString(details.filePath);
  if (details.answers !== undefined) return { tool: "AskUserQuestion", target: "", questions: [] };
  if (typeof details.plan === "string") return { tool: "ExitPlanMode", target: details.plan };
  if (path !== undefined && "structuredPatch" in details) return { tool: "Edit", target: path };
  return { tool: "tool", target: "" };
}

export function recordOutcome(outcome: CallResult, recorder: Recorder): void {
  const { call, row, result } = outcome;
  const failure = result.is_error === true || row.userFeedback !== undefined ? failureOf(row, result) : undefined;
  if (failure?.kind === "rejected") recordRejection(outcome, failure.words, recorder);
  else if (SHELL_TOOLS.has(call.tool) && failure?.kind !== "not-run") recordShellCall(outcome, !failure, recorder);
  else if (!failure) recordSuccess(outcome, recorder);
}

export function rejectionOf(call: ClaudeCall, instruction: string | undefined): Said {
  return { kind: "rejection", tool: call.tool, target: call.target, ...(instruction && { instruction }) };
}

export function rejectionKey(callId: string): string {
  return `${callId} rejection`;
}

function recordRejection({ at, call }: CallResult, words: string | undefined, recorder: Recorder): void {
  if (call.tool === "ExitPlanMode" && call.target)
    recorder.entry(at, { kind: "plan", text: call.target, verdict: "rejected" });
  if (call.questions) {
    const given = answersBeforeLeaving(words ?? "", call.questions);
    recordAnswers(at, given ?? call.questions.map((question) => answerTo(question, [])), recorder);
    if (given || !words) return;
  }
  recorder.entry({ ...at, key: rejectionKey(at.key) }, rejectionOf(call, words));
}

function recordShellCall({ at, call, row, result }: CallResult, succeeded: boolean, recorder: Recorder): void {
  const details = asObject(row.toolUseResult);
  if (call.inBackground || details.backgroundTaskId !== undefined || details.interrupted === true) return;
  const sha = asString(asObject(asObject(details.gitOperation).commit).sha);
  recorder.shellCall(at, { command: call.target, cwd: call.cwd, succeeded, output: () => resultText(result), sha });
}

function recordSuccess({ at, call, row, result, planFile }: CallResult, recorder: Recorder): void {
  const details = asObject(row.toolUseResult);
  if (EDIT_TOOLS.has(call.tool)) {
    const path = editedPath(asString(details.filePath) ?? call.target, asString(row.cwd));
    if (path && path !== planFile && !OWN_FILE.test(path)) recorder.edit(at, path);
  } else if (call.tool === "Read") {
    if (!OWN_FILE.test(call.target)) recorder.read(at, editedPath(call.target, call.cwd));
  } else if (call.tool.startsWith("mcp__")) {
    recorder.toolResult(at, call.tool, call.title ?? "", () => resultText(result));
  } else if (call.tool === "ExitPlanMode") {
    const text = asString(details.plan) || call.target;
    const edited = details.planWasEdited === true && { editedByUser: true };
    if (text) recorder.entry(at, { kind: "plan", text, verdict: "approved", ...edited });
  } else if (call.questions) {
    const answers =
      details.answers === undefined
        ? answersInProse(resultText(result), call.questions)
        : answersIn(details, call.questions);
    recordAnswers(at, answers, recorder);
  } else if (call.todos) {
    recorder.taskList(at, call.todos);
  } else if (call.task && details.success !== false) {
    const id = call.task.id || (asId(asObject(details.task).id) ?? /#(\w{1,40})/.exec(resultText(result))?.[1]);
    if (id) recorder.taskChanges(at, [{ ...call.task, id }]);
  }
}

function recordAnswers(at: Stamp, answers: readonly Said[], recorder: Recorder): void {
  for (const [index, answer] of answers.entries()) recorder.entry({ ...at, key: `${at.key} ${index}` }, answer);
}

/** A row's `cwd` follows the shell, so a relative path starts there and not at the session's folder. */
function editedPath(path: string, cwd: string | undefined): string {
  return !path || !cwd || rulesFor(path).isAbsolute(path) ? path : rulesFor(cwd).resolve(cwd, path);
}
