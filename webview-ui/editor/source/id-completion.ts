import {
  autocompletion,
  closeCompletion,
  type CompletionContext,
  type CompletionResult,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { itemText } from "../../../src/log/item";
import { isInCodeBlock } from "../../../src/markdown/document";
import { oneLine, shorten } from "../../../src/platform/text";
import type { Analysis } from "../document/analysis";
import type { LiveHandoff } from "../document/live-handoff";

const MOST_OPTIONS = 50;

/** After `[`, offers the gated ids with their words, the unreferenced first. */
export function idCompletion(live: LiveHandoff): Extension {
  return [
    Prec.highest(keymap.of([{ key: "Enter", run: closeUnlessChosen }])),
    autocompletion({ icons: false, override: [(context) => completeId(context, live.snapshot())] }),
  ];
}

/** A bracket alone may open a link or a list, so Enter takes an id only after a letter or an arrow key. */
function closeUnlessChosen(view: EditorView): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  if (state.sliceDoc(head - 1, head) === "[" && selectedCompletionIndex(state) === 0) closeCompletion(view);
  return false;
}

function completeId(
  context: CompletionContext,
  { context: { items = [] }, statuses, handoff }: Analysis,
): CompletionResult | null {
  const typed = context.matchBefore(/\[(?:[a-z]\d{0,9})?/);
  if (!typed || isInCodeBlock(handoff.markdown, typed.from)) return null;
  const prefix = typed.text.slice(1);
  const isOpen = (id: string): number => Number(statuses.get(id) === "unreferenced");
  const isClosed = context.state.sliceDoc(context.pos, context.pos + 1) === "]";
  const options = items
    .filter(({ id, gate }) => (prefix ? id.startsWith(prefix) : gate))
    .sort((a, b) => Number(b.id === prefix) - Number(a.id === prefix) || isOpen(b.id) - isOpen(a.id))
    .slice(0, MOST_OPTIONS)
    .map((item) => ({
      label: item.id,
      detail: shorten(oneLine(itemText(item).slice(0, 400)), 70),
      apply: `${item.id}]`,
    }));
  return { from: typed.from + 1, to: context.pos + Number(isClosed), options, filter: false };
}
