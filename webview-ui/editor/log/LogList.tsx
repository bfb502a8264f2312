import { t } from "@vscode/l10n";
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useCallback,
  useEffect,
  useReducer,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { List, type ListImperativeAPI, type RowComponentProps, useDynamicRowHeight } from "react-window";
import type { LogItem } from "../../../src/log/item";
import { useSnapshot } from "../editor-context";
import type { LogFilter } from "./filter";
import type { ItemAction } from "./item-actions";
import { LogCard } from "./LogCard";
import { turnsByItem } from "./turn-rows";
import type { Selection } from "./use-selection";

interface RowProps {
  readonly items: readonly LogItem[];
  readonly filter: LogFilter;
  readonly selection: Selection;
  readonly unfolded: ReadonlySet<string>;
  readonly onToggleFold: (id: string) => void;
  readonly onAct: (action: ItemAction, item: LogItem) => void;
}

interface LogListProps extends RowProps {
  readonly listRef: RefObject<ListImperativeAPI | null>;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

/** Only the rows in sight exist, so the list itself holds the focus and names its active row. */
export function LogList({ listRef, onKeyDown, ...rowProps }: LogListProps): ReactNode {
  const { items, filter, selection } = rowProps;
  const { active } = selection;
  const rowHeight = useDynamicRowHeight({ defaultRowHeight: 72, key: JSON.stringify(filter) });
  const [drawn, setDrawn] = useState({ startIndex: 0, stopIndex: -1 });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  // The list calls this again whenever it is a new function, which would render without end.
  const noteDrawn = useCallback((_visible: unknown, all: typeof drawn) => setDrawn(all), []);
  const ready = drawn.stopIndex >= 0;

  useEffect(() => {
    if (ready && active >= 0) listRef.current?.scrollToRow({ index: active, align: "auto" });
  }, [listRef, ready, active, filter]);

  return (
    <List
      listRef={listRef}
      className="log-list"
      role="grid"
      tabIndex={0}
      aria-label={t("LOG items")}
      aria-readonly
      aria-multiselectable
      aria-rowcount={items.length}
      aria-activedescendant={
        active >= drawn.startIndex && active <= drawn.stopIndex ? `item-${items[active]?.id ?? ""}` : undefined
      }
      onKeyDown={onKeyDown}
      // React would draw the new rows after this frame, which would be blank after a jump of the scroll bar.
      onScroll={() => requestAnimationFrame(() => flushSync(redraw))}
      onRowsRendered={noteDrawn}
      overscanCount={6}
      rowComponent={Row}
      rowCount={items.length}
      rowHeight={rowHeight}
      rowKey={keyOfRow}
      rowProps={rowProps}
    />
  );
}

function keyOfRow(index: number, { items }: RowProps): string | number {
  return items[index]?.id ?? index;
}

function Row({
  index,
  style,
  items,
  filter,
  selection,
  unfolded,
  onToggleFold,
  onAct,
}: RowComponentProps<RowProps>): ReactElement | null {
  const { statuses, context } = useSnapshot();
  const item = items[index];
  if (!item) return null;
  const { id } = item;
  const turn = context.items && turnsByItem(context.items).get(id);
  const active = index === selection.active;
  return (
    <div
      id={`item-${id}`}
      className="card"
      style={style}
      role="row"
      aria-rowindex={index + 1}
      aria-selected={selection.marked.size > 0 ? selection.marked.has(id) : active}
      data-id={id}
      data-kind={item.type}
      data-opens-turn={turn?.statement?.id === id}
      data-status={statuses.get(id)}
      data-active={active}
      onMouseDown={(event) => {
        // Shift would otherwise select the text in between.
        if (event.shiftKey) window.getSelection()?.removeAllRanges();
      }}
      onClick={({ shiftKey, ctrlKey, metaKey }) => {
        if (ctrlKey || metaKey) selection.select(id, "add");
        else selection.select(id, shiftKey ? "extend" : "only");
      }}
    >
      <div role="gridcell">
        <LogCard
          item={item}
          turn={turn}
          query={filter.query}
          unfolded={unfolded.has(id)}
          onToggleFold={onToggleFold}
          onAct={onAct}
        />
      </div>
    </div>
  );
}
