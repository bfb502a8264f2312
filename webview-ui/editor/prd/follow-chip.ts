import { type Chip, chipsOf } from "../document/chips";
import type { Editor, RevealMode } from "../editor-context";
import { host } from "../host";

/** Goes to the item behind an id: its card, or for an inherited id its own session's LOG. */
export function followChip(editor: Editor, { id, session, start }: Chip, mode: RevealMode): void {
  if (session) host.post({ kind: "open-inherited", offset: start });
  else editor.revealItem(id, mode);
}

/** The brackets count as part of the id. */
export function followChipAtCursor(editor: Editor, mode: RevealMode): void {
  const cursor = editor.live.cursor();
  const chips = chipsOf(editor.live.current());
  const near = (margin: number): Chip | undefined =>
    chips.find(({ start, end }) => start - margin <= cursor && cursor <= end + margin);
  const chip = near(0) ?? near(1);
  if (chip) followChip(editor, chip, mode);
}
