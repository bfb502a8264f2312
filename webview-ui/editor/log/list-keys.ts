import type { LogItem } from "../../../src/log/item";
import type { Editor } from "../editor-context";
import { viewsOf } from "../prd/views";
import type { LogFilter } from "./filter";
import { fileAllAsSuggested, type ItemAction, itemActions, revealCitation } from "./item-actions";
import { SEARCH_BOX } from "./LogToolbar";
import type { Selection, SelectMode } from "./use-selection";

const PAGE = 8;

interface ListState {
  readonly editor: Editor;
  readonly showing: readonly LogItem[];
  readonly selection: Selection;
  readonly filter: LogFilter;
  readonly setFilter: (filter: LogFilter) => void;
  readonly unfolded: ReadonlySet<string>;
  readonly toggleFold: (id: string) => void;
  readonly act: (action: ItemAction) => unknown;
}

type Commands = Readonly<Record<string, () => unknown>>;

/** What each key does while the list has the keyboard, by `chordOf`. */
export function listCommands(state: ListState): Commands {
  const { editor, showing, selection, filter, setFilter, unfolded, toggleFold, act } = state;
  const analysis = editor.live.snapshot();
  const id = showing[selection.active]?.id ?? "";
  const search = (): void => document.getElementById(SEARCH_BOX)?.focus();
  return {
    ...movement(state),
    ...Object.fromEntries(itemActions(analysis.handoff).map((action) => [action.key, () => act(action)])),
    ...Object.fromEntries(viewsOf(analysis).map(({ name }, index) => [index + 1, () => editor.focusView(name)])),
    ArrowRight: () => unfolded.has(id) || toggleFold(id),
    ArrowLeft: () => unfolded.has(id) && toggleFold(id),
    " ": () => selection.select(id, "toggle"),
    "Mod+a": () => selection.mark(showing.map((item) => item.id)),
    Escape: () => selection.mark([]),
    Enter: () => revealCitation(editor, id, "focus"),
    a: () => fileAllAsSuggested(editor),
    u: () => setFilter({ ...filter, unreferencedOnly: !filter.unreferencedOnly }),
    "/": search,
    "Mod+f": search,
  };
}

function movement({ showing, selection: { active, select } }: ListState): Commands {
  const places = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    PageDown: active + PAGE,
    PageUp: active - PAGE,
    Home: 0,
    End: Infinity,
  };
  const goTo = (index: number, mode: SelectMode) => () => {
    const item = showing[Math.max(0, Math.min(showing.length - 1, index))];
    if (item) select(item.id, mode);
  };
  return Object.fromEntries(
    Object.entries(places).flatMap(([key, index]) => [
      [key, goTo(index, "keep")],
      [`Shift+${key}`, goTo(index, "extend")],
    ]),
  );
}
