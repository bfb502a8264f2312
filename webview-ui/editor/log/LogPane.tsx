import { t } from "@vscode/l10n";
import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ListImperativeAPI } from "react-window";
import type { LogItem } from "../../../src/log/item";
import type { ContextUse } from "../../../src/sessions/session";
import { LinkButton } from "../../controls";
import { chordOf } from "../../page/chords";
import { type RevealMode, useEditor, useSnapshot } from "../editor-context";
import { useSavedState } from "../host";
import { ActionBar } from "./ActionBar";
import { ContextChart } from "./ContextChart";
import { NO_FILTER, searchItems } from "./filter";
import type { ItemAction } from "./item-actions";
import { listCommands } from "./list-keys";
import "./log.css";
import { LogList } from "./LogList";
import { LogToolbar } from "./LogToolbar";
import { conversationRows, foldedIn, turnsByItem } from "./turn-rows";
import { toggled, useSelection } from "./use-selection";

export interface LogPaneHandle {
  readonly reveal: (id: string, mode: RevealMode) => void;
  readonly focus: () => void;
}

interface LogPaneProps {
  readonly items: readonly LogItem[];
  readonly contextUse: ContextUse | undefined;
  readonly ref: Ref<LogPaneHandle>;
}

/** The LOG, read-only: what is showing, what is selected, and the actions on it. */
export function LogPane({ items, contextUse, ref }: LogPaneProps): ReactNode {
  const editor = useEditor();
  const { statuses, coverage } = useSnapshot();
  const list = useRef<ListImperativeAPI>(null);
  const [filter, setFilter] = useSavedState("filter", NO_FILTER);
  const [unfolded, setUnfolded] = useState<ReadonlySet<string>>(new Set());
  const isConversation = filter.query.trim() === "" && filter.kind === "all";
  const found = useMemo(
    () => (isConversation ? conversationRows(items, unfolded) : searchItems(items, filter.query, filter.kind)),
    [items, isConversation, unfolded, filter.query, filter.kind],
  );
  const showing = useMemo(
    () => (filter.unreferencedOnly ? found.filter(({ id }) => statuses.get(id) === "unreferenced") : found),
    [found, filter.unreferencedOnly, statuses],
  );
  const selection = useSelection(showing, coverage.unreferenced[0]);

  const focus = (): void => list.current?.element?.focus();
  const reveal = (id: string, mode: RevealMode): void => {
    const turn = turnsByItem(items).get(id);
    if (!turn) return;
    const isShowing = showing.some((item) => item.id === id);
    const isFolded = !isShowing && foldedIn(turn).some((item) => item.id === id);
    const opened = isFolded ? new Set([...unfolded, turn.statement?.id ?? ""]) : unfolded;
    const index = (isShowing ? showing : conversationRows(items, opened)).findIndex((item) => item.id === id);
    flushSync(() => {
      if (!isShowing) setFilter(NO_FILTER);
      setUnfolded(opened);
      selection.select(id, "only");
    });
    list.current?.scrollToRow({ index, align: "smart" });
    if (mode === "focus") focus();
  };
  useImperativeHandle(ref, () => ({ reveal, focus }));

  /** Runs an action, then moves on to the next item that needs one. */
  const act = async (action: ItemAction, targets = selection.targets): Promise<void> => {
    if (targets.length === 0) return;
    focus();
    if (!(await action.run(editor, targets))) return;
    const now = editor.live.current().statuses;
    const from = showing.findIndex((item) => item === targets[0]);
    const next = [...showing.slice(from), ...showing].find(({ id }) => now.get(id) === "unreferenced");
    selection.select((next ?? targets[0])?.id ?? "", "only");
  };
  const toggleFold = (id: string): void => setUnfolded(toggled(unfolded, id));

  const onKeyDown = (event: KeyboardEvent): void => {
    const state = { editor, showing, selection, filter, setFilter, unfolded, toggleFold, act };
    const command = listCommands(state)[chordOf(event)];
    if (!command) return;
    event.preventDefault();
    command();
  };

  return (
    <section className="pane log" aria-label={t("LOG")}>
      <LogToolbar filter={filter} onChange={setFilter} onLeave={focus} />
      {contextUse && <ContextChart use={contextUse} items={items} activeTime={showing[selection.active]?.ts} />}
      {showing.length === 0 && (
        <p className="empty muted">
          {filter.unreferencedOnly && coverage.unreferenced.length === 0
            ? t("Nothing is unreferenced.")
            : t("No items match.")}{" "}
          <LinkButton onClick={() => setFilter(NO_FILTER)}>{t("Show All Items")}</LinkButton>
        </p>
      )}
      <LogList
        listRef={list}
        items={showing}
        filter={filter}
        selection={selection}
        unfolded={unfolded}
        onToggleFold={toggleFold}
        onAct={(action, item) => void act(action, [item])}
        onKeyDown={onKeyDown}
      />
      <ActionBar targets={selection.targets} onAct={(action) => void act(action)} />
    </section>
  );
}
