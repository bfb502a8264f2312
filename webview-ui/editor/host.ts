import { useEffect, useState } from "react";
import type { FromEditorPage, ToEditorPage } from "../../src/hosts/protocol/editor";
import { connectToHost } from "../page/host";
import type { LogFilter } from "./log/filter";
import type { ViewName } from "./prd/views";

/** What the editor remembers across reloads. */
interface SavedState {
  /** The share of the space that the LOG takes, from 0 to 1. */
  readonly split: number;
  readonly view: ViewName;
  readonly filter: LogFilter;
  readonly activeItem: string | undefined;
  readonly cursor: number;
}

export const host = connectToHost<FromEditorPage, ToEditorPage, Partial<SavedState>>();

export function remember(state: Partial<SavedState>): void {
  host.saveState({ ...host.savedState(), ...state });
}

/** Like `useState`, but the value survives a reload. */
export function useSavedState<Key extends keyof SavedState>(
  key: Key,
  initial: SavedState[Key],
): [SavedState[Key], (value: SavedState[Key]) => void] {
  const [value, setValue] = useState(() => host.savedState()?.[key] ?? initial);
  useEffect(() => remember({ [key]: value }), [key, value]);
  return [value, setValue];
}
