import type { Handoff } from "../../handoff/handoff";
import { parseHandoff } from "../../handoff/parse";
import type { LogItem } from "../../log/item";
import { renderLog } from "../../log/log-file";
import { orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { redact } from "../../secrets/redact";
import type { Generated } from "../draft/generated";
import type { GateContext } from "../gate/context";
import type { Finding, RuleCode } from "../gate/finding";
import { runGate } from "../gate/gate";
import type { LanguageModel } from "./language-model";
import { keepWritten } from "./keep-written";
import { takePart } from "./parts";
import { type ModelRequest, readModelReply, writeModelRequest } from "./prompts";
import { itemsBeside, shortened } from "./worksheet";

const FEEDBACK_ROUNDS = 3;
const MOST_FINDINGS = 40;
/** Leaves room for what a provider wraps around a message. */
const USABLE_INPUT = 0.9;
/** Findings about other files, which no wording of the handoff can mend. */
const BEYOND_THE_TEXT: readonly RuleCode[] = [
  "log-edited",
  "log-behind",
  "broken-manifest",
  "broken-plan",
  "broken-config",
  "broken-encoding",
];

export interface CompletionPorts {
  readonly model: LanguageModel;
  readonly describeFinding: (finding: Finding) => string;
}

export interface CompletionInput {
  /** With LF line ends. */
  readonly text: string;
  readonly context: GateContext;
  /** What a save generated in it. All other text is someone's own, and is kept. */
  readonly generated?: Generated;
}

export type Completion =
  /** `findings` are those that the last round left. */
  | { readonly kind: "proposal"; readonly text: string; readonly findings: readonly Finding[] }
  | { readonly kind: "too-large" | "unusable-reply" };

type Failed = Exclude<Completion, { kind: "proposal" }>;

/** Has a model complete a handoff from its worksheet, then mend what the gate finds. Writes nothing. */
export async function completeHandoff(
  ports: CompletionPorts,
  input: CompletionInput,
  work: Work = {},
): Promise<Completion> {
  const { draft: original, log } = worksheetOf(input);
  const restore = (answer: Handoff): Handoff =>
    original.format === "prd" ? keepWritten(original, answer, input.generated ?? {}) : answer;
  let draft = original;

  for (let sent = 0, number = 1; sent < log.length; number++) {
    const rest = log.slice(sent);
    const partOf = (text: string): ModelRequest["part"] =>
      text === log ? undefined : { number, last: text.length === rest.length };
    const result = await revise(ports.model, draft, rest, (text) => ({ part: partOf(text) }), work);
    if ("kind" in result) return result;
    draft = restore(result.draft);
    sent += result.sent;
    work.onProgress?.((0.7 * sent) / log.length);
  }
  return mendFindings({ ...ports, restore }, draft, input.context, work);
}

/** A round that fails, or makes things worse, costs nothing: the best draft so far is the proposal. */
async function mendFindings(
  ports: CompletionPorts & { readonly restore: (answer: Handoff) => Handoff },
  first: Handoff,
  context: GateContext,
  work: Work,
): Promise<Completion> {
  let best = { draft: first, findings: mendableFindings(first, context) };
  for (let round = 1; round <= FEEDBACK_ROUNDS && best.findings.length > 0; round++) {
    const ids = new Set(best.findings.flatMap((finding) => finding.ids));
    const log = logText(best.draft, context.items?.filter(({ id }) => ids.has(id)).map(shortened) ?? []);
    const findings = listFindings(best.draft, best.findings, ports.describeFinding);
    const result = await orNothing(
      revise(ports.model, best.draft, log, () => ({ findings }), work),
      Error,
    );
    work.signal?.throwIfAborted();
    if (!result) break;
    const draft = "draft" in result && ports.restore(result.draft);
    const next = draft && { draft, findings: mendableFindings(draft, context) };
    if (next && errorCount(next.findings) <= errorCount(best.findings)) best = next;
    work.onProgress?.(0.7 + (0.3 * round) / FEEDBACK_ROUNDS);
  }
  return { kind: "proposal", text: best.draft.text, findings: best.findings };
}

/** One request, with as much of `log` as fits. */
async function revise(
  model: LanguageModel,
  draft: Handoff,
  log: string,
  task: (part: string) => Pick<ModelRequest, "part" | "findings">,
  work: Work,
): Promise<{ readonly draft: Handoff; readonly sent: number } | Failed> {
  work.signal?.throwIfAborted();
  const request = (part: string): string =>
    writeModelRequest({ language: draft.language, draft: draft.text, log: part, ...task(part) });
  const limit = Math.floor(model.maxInputTokens * USABLE_INPUT);
  const part = await takePart(log, limit, (text) => model.countTokens(request(text)));
  if (part === undefined) return { kind: "too-large" };
  const reply = readModelReply(await model.ask(request(part), work));
  const revised = reply === undefined ? undefined : withHeaderOf(draft, parseHandoff(redact(reply)));
  return revised ? { draft: revised, sent: part.length } : { kind: "unusable-reply" };
}

/** The header ties a handoff to its LOG, so a model that changed it could switch the gate off. */
function withHeaderOf(draft: Handoff, reply: Handoff): Handoff | undefined {
  const [first] = reply.sections;
  if (!first || reply.format !== draft.format) return undefined;
  return parseHandoff(draft.text.slice(0, draft.sections[0]?.heading.start) + reply.text.slice(first.heading.start));
}

function worksheetOf({ text, context }: CompletionInput): { draft: Handoff; log: string } {
  const draft = parseHandoff(redact(text));
  return { draft, log: logText(draft, itemsBeside(draft, context.items ?? [])) };
}

/** All that a model is sent first, when it fits one request. */
export function firstRequest(input: CompletionInput): string {
  const { draft, log } = worksheetOf(input);
  return writeModelRequest({ language: draft.language, draft: draft.text, log });
}

function logText({ header }: Handoff, items: readonly LogItem[]): string {
  return renderLog(header.session ?? "", items);
}

export function mendableFindings(handoff: Handoff, context: GateContext): Finding[] {
  return runGate(handoff, context).findings.filter(
    ({ code, severity }) => (severity === "error" || severity === "warning") && !BEYOND_THE_TEXT.includes(code),
  );
}

/** The first findings as lines for a prompt. */
export function listFindings(
  { text }: Handoff,
  findings: readonly Finding[],
  describe: (finding: Finding) => string,
): string[] {
  return findings.slice(0, MOST_FINDINGS).map((finding) => {
    const line = text.slice(0, finding.span.start).split("\n").length;
    return redact(`Line ${line}, ${finding.code}: ${describe(finding)}`);
  });
}

function errorCount(findings: readonly Finding[]): number {
  return findings.filter(({ severity }) => severity === "error").length;
}
