import { EditorView } from "@codemirror/view";
import { type MouseEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import type { Span } from "../../../src/platform/text";
import { type RevealMode, useEditor } from "../editor-context";
import { followChipAtCursor } from "../prd/follow-chip";
import "./source.css";

/** Stays mounted behind the other views, which keeps its scroll position and selection. */
export function SourceView({ hidden }: { readonly hidden: boolean }): ReactNode {
  const editor = useEditor();
  const { view } = editor.live;
  const slot = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    slot.current?.append(view.dom);
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
  }, [view]);

  const onClick = ({ target }: MouseEvent): void => {
    if (target instanceof Element && target.closest(".chip") && view.state.selection.main.empty) {
      followChipAtCursor(editor, "show");
    }
  };
  return <div ref={slot} className="source" hidden={hidden} onClick={onClick} />;
}

export function selectInSource(view: EditorView, span: Span, mode: RevealMode): void {
  const within = (offset: number): number => Math.min(offset, view.state.doc.length);
  view.dispatch({
    selection: { anchor: within(span.start), head: within(span.end) },
    effects: EditorView.scrollIntoView(within(span.start), { y: "center" }),
  });
  if (mode === "focus") view.focus();
}
