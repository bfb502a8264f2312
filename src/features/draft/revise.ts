import { finishEdits } from "../../handoff/edits/splice";
import type { Handoff } from "../../handoff/handoff";
import { parseHandoff } from "../../handoff/parse";
import { applyEdits, type TextEdit } from "../../platform/text";

/** The handoff after edits that are written with LF, whatever its own line ends. */
export function revise(handoff: Handoff, edits: readonly TextEdit[]): Handoff {
  const finished = finishEdits(handoff.text, edits);
  return finished.length === 0 ? handoff : parseHandoff(applyEdits(handoff.text, finished));
}
