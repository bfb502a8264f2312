import { useMemo, useState } from "react";
import type { LogItem } from "../../../src/log/item";
import { useSavedState } from "../host";

/** `only` is a click, `add` a click with Ctrl, `extend` one with Shift, `toggle` Space, and `keep` an arrow key. */
export type SelectMode = "only" | "add" | "extend" | "toggle" | "keep";

export interface Selection {
  /** The index of the item that has the keyboard, or -1 in an empty list. */
  readonly active: number;
  readonly marked: ReadonlySet<string>;
  /** What an action applies to: the marked items that are showing, else the active one. */
  readonly targets: readonly LogItem[];
  readonly select: (id: string, mode: SelectMode) => void;
  readonly mark: (ids: readonly string[]) => void;
}

export function useSelection(items: readonly LogItem[], initialId: string | undefined): Selection {
  const [activeId, setActiveId] = useSavedState("activeItem", initialId);
  const [anchorId, setAnchorId] = useState(activeId);
  const [marked, setMarked] = useState<ReadonlySet<string>>(new Set());
  const active = useMemo(() => indexOrFirst(items, activeId), [items, activeId]);
  const targets = useMemo(() => {
    const showing = items.filter(({ id }) => marked.has(id));
    return showing.length > 0 ? showing : items.slice(active, active + 1);
  }, [items, marked, active]);

  const select = (id: string, mode: SelectMode): void => {
    setActiveId(id);
    if (mode !== "extend") setAnchorId(id);
    if (mode === "only") setMarked(new Set());
    if (mode === "add") setMarked(toggled(new Set(targets.map((item) => item.id)), id));
    if (mode === "toggle") setMarked(toggled(marked, id));
    if (mode === "extend") {
      const ends = [indexOrFirst(items, anchorId), indexOrFirst(items, id)];
      setMarked(new Set(items.slice(Math.min(...ends), Math.max(...ends) + 1).map((item) => item.id)));
    }
  };
  return { active, marked, targets, select, mark: (ids) => setMarked(new Set(ids)) };
}

export function toggled(ids: ReadonlySet<string>, id: string): ReadonlySet<string> {
  const next = new Set(ids);
  if (!next.delete(id)) next.add(id);
  return next;
}

function indexOrFirst(items: readonly LogItem[], id: string | undefined): number {
  return items.length === 0
    ? -1
    : Math.max(
        0,
        items.findIndex((item) => item.id === id),
      );
}
