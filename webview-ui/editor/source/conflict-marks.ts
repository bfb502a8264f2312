import { type Extension, type Range, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { describeResolution } from "../../../src/features/edit/wording";
import { conflictsOf, type Resolution, resolutionsOf, resolveConflict } from "../../../src/handoff/edits/conflicts";
import type { Conflict } from "../../../src/markdown/conflicts";
import { holds, spanAt } from "../../../src/markdown/spans";
import type { LiveHandoff } from "../document/live-handoff";
import { showAnalysis } from "./marks";

/** Tints the two sides of each conflict, and puts the buttons that resolve it above them. */
export function conflictMarks(live: LiveHandoff): Extension {
  return StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, { effects, changes, newDoc }) {
      const handoff = effects.find((effect) => effect.is(showAnalysis))?.value.handoff;
      if (!handoff) return decorations.map(changes);
      return Decoration.set(
        conflictsOf(handoff).conflicts.flatMap((conflict) => decorate(live, newDoc, conflict)),
        true,
      );
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

function decorate(live: LiveHandoff, doc: Text, conflict: Conflict): Range<Decoration>[] {
  const ranges = [
    Decoration.widget({ widget: new Choices(live, conflict), block: true, side: -1 }).range(conflict.start),
  ];
  for (let from = conflict.start; from < conflict.end; from = doc.lineAt(from).to + 1) {
    const side = (["mine", "theirs"] as const).find((name) => holds(conflict[name], from)) ?? "marker";
    ranges.push(Decoration.line({ attributes: { "data-conflict": side } }).range(from));
  }
  return ranges;
}

class Choices extends WidgetType {
  private readonly choices: readonly { readonly resolution: Resolution; readonly label: string }[];

  constructor(
    private readonly live: LiveHandoff,
    conflict: Conflict,
  ) {
    super();
    this.choices = resolutionsOf(conflict).map((resolution) => ({
      resolution,
      label: describeResolution(conflict, resolution),
    }));
  }

  override eq(other: Choices): boolean {
    return JSON.stringify(other.choices) === JSON.stringify(this.choices);
  }

  toDOM(view: EditorView): HTMLElement {
    const bar = Object.assign(document.createElement("div"), { className: "conflict-choices" });
    for (const { resolution, label } of this.choices) {
      const button = bar.appendChild(document.createElement("button"));
      Object.assign(button, { type: "button", className: "link-button", textContent: label });
      button.addEventListener("click", ({ detail }) => {
        // The second half of a double click may land on the next conflict's button.
        if (detail > 1) return;
        const offset = view.posAtDOM(bar);
        view.dispatch({ selection: { anchor: offset } });
        this.live.edit((handoff) => {
          const conflict = spanAt(conflictsOf(handoff).conflicts, offset);
          return conflict ? resolveConflict(handoff, conflict, resolution) : [];
        });
        view.focus();
      });
    }
    return bar;
  }
}
