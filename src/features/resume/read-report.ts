// The parts of a resume report that come from the handoff and its LOG alone.
import { isBlank } from "../../handoff/blanks";
import { fieldValue, readCheckpoint } from "../../handoff/bridge/checkpoint";
import { type Handoff, roleText, type Step } from "../../handoff/handoff";
import { foldPastes } from "../../log/conversation/pastes";
import type { LogItem } from "../../log/item";
import { locator } from "../../markdown/lines";
import { shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";
import { CARRIED_STATUS } from "../edit/carried";
import type { GateContext } from "../gate/context";
import { misleads } from "../gate/finding";
import type { GateResult } from "../gate/gate";
import { itemsById } from "../gate/log-index";
import { verdictOf } from "../gate/verdict";
import { describeFinding } from "../gate/wording";
import { type GateReport, REPORTED_ROLES, type ResumeReport } from "./report";
import { stepText } from "./step-status";

const MOST_DOUBTS = 20;

/** Leaves out a section that holds only a placeholder, and gives one with two roles under the first. */
export function reportedSections(handoff: Handoff): ResumeReport["sections"] {
  const texts = REPORTED_ROLES.map((role) => [role, roleText(handoff, role)] as const);
  const isFirst = (text: string, index: number): boolean => texts.findIndex(([, other]) => other === text) === index;
  return Object.fromEntries(texts.filter(([, text], index) => !isBlank(text) && isFirst(text, index)));
}

/** What a step says besides a heading that only gives its title. */
export function stepBody(handoff: Handoff, step: Step): string {
  const text = stepText(handoff, step).replace(CARRIED_STATUS, "");
  return /^#{1,6} /.test(text) ? text.replace(/^.*/, "").trim() : text;
}

export function gateState({ text }: Handoff, result: GateResult, context: GateContext): GateReport {
  const { errors, isDraft, coverage } = verdictOf(result);
  const locate = locator(text);
  const items = itemsById(context.items ?? []);
  const wordsOf = (id: string): string => labelledText(items.get(id));
  return {
    errors,
    isDraft,
    coverage,
    unreferenced: coverage.unreferenced.map((id) => ({ id, text: wordsOf(id) })),
    waived: coverage.waived.map(({ id, reason }) => ({ id, text: wordsOf(id), reason })),
    doubts: result.findings
      .filter(
        (finding) => misleads(finding) || finding.code === "handoff-replaced" || finding.code === "conflict-marker",
      )
      .slice(0, MOST_DOUBTS)
      .map((finding) => ({ line: locate(finding.span.start).line, message: describeFinding(finding) })),
    newerDirections: context.newerDirections ?? 0,
    problems: context.unreadable?.map(({ failure }) => failure) ?? [],
  };
}

const PART_LABELS = {
  text: "",
  question: "Question: ",
  answer: "Answer: ",
  notes: "Notes: ",
  rejected: "Rejected: ",
  output: "Output: ",
};

/** What the user rejected is the agent's text, and may be a whole plan. */
const REJECTED_LENGTH = 1000;

function labelledText(item: LogItem | undefined): string {
  return (
    item?.parts
      .map(
        ({ role, text }) =>
          PART_LABELS[role] + (role === "rejected" ? shorten(redact(text), REJECTED_LENGTH) : foldPastes(redact(text))),
      )
      .join("\n") ?? ""
  );
}

export function checkpointIssue({ markdown, summary }: Handoff): string {
  const checkpoint = readCheckpoint(markdown);
  const parts = ["active_issue", "issue_title"].flatMap((key) => fieldValue(checkpoint, key) ?? []);
  return parts.join(" ") || summary;
}
