import { chordOf } from "../../page/chords";
import type { Editor } from "../editor-context";
import { followChipAtCursor } from "../prd/follow-chip";
import { goToNextProblem, offerFixes } from "../prd/problem-commands";

/** The keys that work all over the page. Returns the function that stops listening. */
export function listenForKeys(editor: Editor, focusLog: () => void): () => void {
  const commands: Readonly<Record<string, () => unknown>> = {
    "Mod+z": () => travel(editor, "undo"),
    "Mod+Shift+z": () => travel(editor, "redo"),
    "Mod+y": () => travel(editor, "redo"),
    F8: () => goToNextProblem(editor, 1),
    "Shift+F8": () => goToNextProblem(editor, -1),
    "Mod+.": () => offerFixes(editor),
    F12: () => followChipAtCursor(editor, "focus"),
    Escape: focusLog,
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const asking = document.querySelector("dialog[open]") !== null;
    const command = event.defaultPrevented || asking ? undefined : commands[chordOf(event)];
    if (command) event.preventDefault();
    command?.();
    // VS Code listens on the window, and would run its own command for a key that the page has dealt with.
    if (event.defaultPrevented || asking) event.stopPropagation();
  };
  document.addEventListener("keydown", onKeyDown);
  return () => document.removeEventListener("keydown", onKeyDown);
}

/** In a search box, undo is about the box and not the handoff. */
function travel({ live }: Editor, kind: "undo" | "redo"): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else reaches an input's own history.
  if (document.activeElement?.closest("vscode-text-field, .cm-panel")) document.execCommand(kind);
  else live.travel(kind);
}
