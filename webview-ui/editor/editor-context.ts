import { createContext, use, useSyncExternalStore } from "react";
import type { Span } from "../../src/platform/text";
import type { LiveHandoff, Snapshot } from "./document/live-handoff";
import type { Question } from "./frame/QuickInput";
import type { ViewName } from "./prd/views";

/** `glance` scrolls there if the view that is showing can, `show` changes view if need be, `focus` also takes the keyboard. */
export type RevealMode = "glance" | "show" | "focus";

/** How the parts of the page reach the text and each other. */
export interface Editor {
  readonly live: LiveHandoff;
  readonly revealItem: (id: string, mode: RevealMode) => void;
  readonly revealSpan: (span: Span, mode: RevealMode) => void;
  /** Takes the keyboard to a view of the handoff, by default the one showing. */
  readonly focusView: (view?: ViewName) => void;
  /** Gives the id of the choice or the text typed, and nothing when the user backs out. */
  readonly ask: (question: Question) => Promise<string | undefined>;
  /** Says what just happened, on screen and to screen readers. */
  readonly announce: (message: string) => void;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error("useEditor was called outside the editor.");
  return editor;
}

export function useSnapshot(): Snapshot {
  const { live } = useEditor();
  return useSyncExternalStore(live.subscribe, live.snapshot);
}
