import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { shownSeverity } from "../../../src/features/gate/to-do";
import type { Analysis } from "../document/analysis";
import { chipsOf } from "../document/chips";
import { problemsOf } from "../document/problems";

/** Carries the analysis of the text that the view holds. */
export const showAnalysis = StateEffect.define<Analysis>();

/** Id chips and underlined findings. They move with the text until the next analysis replaces them. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const analysis = transaction.effects.find((effect) => effect.is(showAnalysis))?.value;
    return analysis ? decorate(analysis) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(analysis: Analysis): DecorationSet {
  const ranges: Range<Decoration>[] = chipsOf(analysis).map(({ start, end, id, status }) =>
    Decoration.mark({ class: "chip", attributes: { "data-id": id, "data-status": status } }).range(start, end),
  );
  for (const { start, end, findings } of problemsOf(analysis)) {
    const [finding] = findings;
    const attributes = { "data-code": finding.code, "data-severity": shownSeverity(finding) };
    // A conflict has marks of its own.
    const isConflict = finding.code === "conflict-marker" && !finding.stray;
    if (start < end && !isConflict) ranges.push(Decoration.mark({ class: "finding", attributes }).range(start, end));
  }
  return Decoration.set(ranges, true);
}
