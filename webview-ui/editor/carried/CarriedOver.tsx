import { t } from "@vscode/l10n";
import type { KeyboardEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { carriedEntries, dropCarried, keepCarried } from "../../../src/features/edit/carried";
import { textOf } from "../../../src/markdown/spans";
import { Button } from "../../controls";
import { Markdown } from "../../markdown/Markdown";
import { chordOf } from "../../page/chords";
import { useEditor, useSnapshot } from "../editor-context";
import { sectionTitle } from "../log/item-actions";
import "./carried.css";

type Verdict = "keep" | "drop";

/** What the previous handoff left open, each entry to be kept in its own section or dropped. */
export function CarriedOver(): ReactNode {
  const editor = useEditor();
  const { handoff } = useSnapshot();
  const entries = carriedEntries(handoff);

  const focusEntry = (index: number): void => {
    const rows = document.querySelectorAll<HTMLElement>(".carried-entry");
    if (rows.length === 0) editor.focusView("source");
    rows[Math.max(0, Math.min(rows.length - 1, index))]?.focus();
  };
  const decide = (verdict: Verdict, from: number, to: number): void => {
    const apply = verdict === "keep" ? keepCarried : dropCarried;
    flushSync(() => editor.live.edit((current) => apply(current, carriedEntries(current).slice(from, to))));
    editor.announce(verdict === "keep" ? t("Kept: {0}", summarise(from, to)) : t("Dropped: {0}", summarise(from, to)));
    focusEntry(from);
  };
  const summarise = (from: number, to: number): string =>
    to - from > 1 ? t("{0} items", to - from) : (entries[from]?.title ?? "");
  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    const command = {
      k: () => decide("keep", index, index + 1),
      d: () => decide("drop", index, index + 1),
      ArrowDown: () => focusEntry(index + 1),
      ArrowUp: () => focusEntry(index - 1),
    }[chordOf(event)];
    if (!command) return;
    event.preventDefault();
    command();
  };

  return (
    <div className="carried">
      <div className="carried-head">
        <p className="muted">{t("From the previous handoff. Keep what still holds, and drop the rest.")}</p>
        <Button secondary onClick={() => decide("keep", 0, entries.length)}>
          {t("Keep All")}
        </Button>
        <Button secondary onClick={() => decide("drop", 0, entries.length)}>
          {t("Drop All")}
        </Button>
      </div>
      <ul>
        {entries.map(({ span, target }, index) => (
          <li key={index} className="carried-entry" tabIndex={0} onKeyDown={(event) => onKeyDown(event, index)}>
            <Markdown text={textOf(handoff.text, span)} />
            <div className="carried-actions">
              <button
                type="button"
                className="flat-button"
                tabIndex={-1}
                onClick={() => decide("keep", index, index + 1)}
              >
                <kbd aria-hidden>K</kbd>
                {t("Keep in {0}", sectionTitle(handoff, target))}
              </button>
              <button
                type="button"
                className="flat-button"
                tabIndex={-1}
                onClick={() => decide("drop", index, index + 1)}
              >
                <kbd aria-hidden>D</kbd>
                {t("Drop")}
              </button>
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
