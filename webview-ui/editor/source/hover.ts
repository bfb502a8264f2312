import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { t } from "@vscode/l10n";
import { describeFinding } from "../../../src/features/gate/wording";
import { itemText } from "../../../src/log/item";
import { spanAt } from "../../../src/markdown/spans";
import { shorten } from "../../../src/platform/text";
import { type Analysis, citedItem } from "../document/analysis";
import { type Chip, chipsOf } from "../document/chips";
import type { LiveHandoff } from "../document/live-handoff";
import { problemAt } from "../document/problems";
import { describeKind, describeTime } from "../log/labels";

const MOST_FINDINGS = 3;

/** What an id stands for, as a heading and the item's words. */
export function describeChip(analysis: Analysis, chip: Chip): string[] {
  if (chip.session) return [t("{0} comes from the session {1}. Click to open its LOG.", chip.id, chip.session)];
  const item = citedItem(analysis, chip);
  return item ? [`${item.id} · ${describeKind(item)} · ${describeTime(item.ts)}`, shorten(itemText(item), 600)] : [];
}

export function hovers(live: LiveHandoff): Extension {
  return hoverTooltip((_view, offset, side) => {
    const analysis = live.current();
    const chip = spanAt(chipsOf(analysis), side < 0 ? offset - 1 : offset);
    const problem = problemAt(analysis, offset);
    const lines = [
      ...(chip ? describeChip(analysis, chip) : []),
      ...(problem?.findings.slice(0, MOST_FINDINGS).map(describeFinding) ?? []),
    ];
    const place = chip ?? problem;
    if (!place || lines.length === 0) return null;
    return { pos: place.start, end: place.end, above: true, create: () => ({ dom: paragraphs(lines) }) };
  });
}

function paragraphs(lines: readonly string[]): HTMLElement {
  const box = Object.assign(document.createElement("div"), { className: "hover", role: "tooltip" });
  box.append(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  return box;
}
