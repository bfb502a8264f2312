import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { itemText } from "../../../src/log/item";
import { oneLine, shorten } from "../../../src/platform/text";
import type { Analysis } from "../document/analysis";
import type { LiveHandoff } from "../document/live-handoff";

const MOST_OPTIONS = 50;

/** After `[`, offers the gated ids with their words, the unreferenced first. */
export function idCompletion(live: LiveHandoff): Extension {
  return autocompletion({ icons: false, override: [(context) => completeId(context, live.snapshot())] });
}

function completeId(
  context: CompletionContext,
  { context: { items = [] }, statuses }: Analysis,
): CompletionResult | null {
  const typed = context.matchBefore(/\[(?:[a-z]\d{0,9})?/);
  if (!typed) return null;
  const prefix = typed.text.slice(1);
  const isOpen = (id: string): number => Number(statuses.get(id) === "unreferenced");
  const closing = context.state.sliceDoc(context.pos, context.pos + 1) === "]" ? "" : "]";
  const options = items
    .filter(({ id, gate }) => (prefix ? id.startsWith(prefix) : gate))
    .sort((a, b) => Number(b.id === prefix) - Number(a.id === prefix) || isOpen(b.id) - isOpen(a.id))
    .slice(0, MOST_OPTIONS)
    .map((item) => ({
      label: item.id,
      detail: shorten(oneLine(itemText(item).slice(0, 400)), 70),
      apply: item.id + closing,
    }));
  return { from: typed.from + 1, options, filter: false };
}
