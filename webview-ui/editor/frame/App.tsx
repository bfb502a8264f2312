import { type ReactNode, useEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { ContextUse } from "../../../src/sessions/session";
import type { LiveHandoff } from "../document/live-handoff";
import { type Editor, EditorContext } from "../editor-context";
import { host } from "../host";
import { listenInTurn } from "../inbox";
import { LogPane, type LogPaneHandle } from "../log/LogPane";
import { OutlinePane } from "../outline/OutlinePane";
import { reportMerge } from "../prd/conflict-commands";
import { PrdPane, type PrdPaneHandle } from "../prd/PrdPane";
import { CoverageBar } from "./CoverageBar";
import { listenForKeys } from "./keys";
import { QuickInput, useQuickInput } from "./QuickInput";
import { Split } from "./Split";

const NOTICE_MS = 6000;

export function App({ live }: { readonly live: LiveHandoff }): ReactNode {
  const items = useSyncExternalStore(live.subscribe, () => live.snapshot().context.items);
  const left = useRef<LogPaneHandle>(null);
  const right = useRef<PrdPaneHandle>(null);
  const [asked, ask] = useQuickInput();
  const [notice, announce] = useState("");
  const [contextUse, setContextUse] = useState<ContextUse>();

  const editor = useMemo<Editor>(
    () => ({
      live,
      ask,
      announce,
      revealItem: (id, mode) => left.current?.reveal(id, mode),
      revealSpan: (span, mode) => right.current?.reveal(span, mode),
      focusView: (view) => right.current?.focus(view),
    }),
    [live, ask],
  );

  useEffect(() => listenForKeys(editor, () => left.current?.focus()), [editor]);
  useEffect(() => {
    // The keyboard starts where the work is.
    whenFocused(() => {
      if (document.activeElement !== document.body) return;
      if (live.snapshot().coverage.unreferenced.length > 0) left.current?.focus();
      else editor.focusView();
    });
  }, [editor, live]);
  useEffect(() => {
    const timer = setTimeout(() => announce(""), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  useEffect(
    () =>
      listenInTurn((message) => {
        if (message.kind === "context-use") setContextUse(message.use);
        if (message.kind === "reveal") editor.revealSpan({ start: message.offset, end: message.offset }, "focus");
        if (message.kind === "disk-changed") whenFocused(() => host.post({ kind: "merge" }));
        if (message.kind === "merged") reportMerge(editor);
      }),
    [editor],
  );

  return (
    <EditorContext value={editor}>
      <CoverageBar notice={notice} />
      <Split>
        {items ? <LogPane ref={left} items={items} contextUse={contextUse} /> : <OutlinePane />}
        <PrdPane ref={right} />
      </Split>
      {asked && <QuickInput {...asked} />}
    </EditorContext>
  );
}

/** Waits until the user is in this editor. Sooner, a merge would revert another, and a focus would steal the keyboard. */
function whenFocused(task: () => void): void {
  // The timer lets the list mount, and lets a click that brought the focus land first.
  const soon = (): void => void setTimeout(task);
  if (document.hasFocus()) soon();
  else window.addEventListener("focus", soon, { once: true });
}
