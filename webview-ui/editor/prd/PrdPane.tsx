import { t } from "@vscode/l10n";
import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useRef } from "react";
import { flushSync } from "react-dom";
import type { Span } from "../../../src/platform/text";
import { CarriedOver } from "../carried/CarriedOver";
import { type RevealMode, useEditor, useSnapshot } from "../editor-context";
import { useSavedState } from "../host";
import { selectInSource, SourceView } from "../source/SourceView";
import { revealInForms, StepList } from "../steps/StepList";
import "./prd.css";
import { Preview, revealInPreview } from "./Preview";
import { ProblemBar } from "./ProblemBar";
import { type View, type ViewName, viewsOf } from "./views";

export interface PrdPaneHandle {
  readonly reveal: (span: Span, mode: RevealMode) => void;
  readonly focus: (view?: ViewName) => void;
}

/** The handoff itself, in one of several views of the same text. */
export function PrdPane({ ref }: { readonly ref: Ref<PrdPaneHandle> }): ReactNode {
  const { live } = useEditor();
  const views = viewsOf(useSnapshot());
  const [wanted, setView] = useSavedState("view", "source");
  const view = views.some(({ name }) => name === wanted) ? wanted : "source";
  const panel = useRef<HTMLDivElement>(null);

  /** The view that is showing keeps the reader where it can show the place. Otherwise the source takes over. */
  const reveal = (span: Span, mode: RevealMode): void => {
    const shown =
      revealInForms(live.current().handoff, span, mode) || (mode !== "focus" && revealInPreview(panel.current, span));
    if (!shown && mode !== "glance") flushSync(() => setView("source"));
    selectInSource(live.view, span, shown ? "show" : mode);
  };
  const focus = (name = view): void => {
    flushSync(() => setView(name));
    if (name === "source") live.view.focus();
    else
      panel.current
        ?.querySelector<HTMLElement>(".preview, .steps textarea, .steps vscode-button, .carried-entry")
        ?.focus();
  };
  useImperativeHandle(ref, () => ({ reveal, focus }));

  return (
    <section className="pane prd" aria-label={t("Handoff")}>
      <Tabs views={views} current={view} onPick={setView} />
      <div ref={panel} id="view" className="view" role="tabpanel" aria-labelledby={`tab-${view}`}>
        <SourceView hidden={view !== "source"} />
        {view === "preview" && <Preview />}
        {view === "steps" && <StepList />}
        {view === "carried" && <CarriedOver />}
      </div>
      <ProblemBar />
    </section>
  );
}

interface TabsProps {
  readonly views: readonly View[];
  readonly current: ViewName;
  readonly onPick: (view: ViewName) => void;
}

function Tabs({ views, current, onPick }: TabsProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && views.at((views.findIndex(({ name }) => name === current) + step) % views.length);
    if (!next) return;
    event.preventDefault();
    onPick(next.name);
    document.getElementById(`tab-${next.name}`)?.focus();
  };
  return (
    <div className="toolbar tabs" role="tablist" aria-label={t("Views of the handoff")} onKeyDown={onKeyDown}>
      {views.map(({ name, label, count }, index) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          title={t("{0} ({1}, in the LOG)", label, index + 1)}
          aria-selected={name === current}
          aria-controls="view"
          tabIndex={name === current ? 0 : -1}
          onClick={() => onPick(name)}
        >
          {label}
          {count ? <span className="count">{count}</span> : null}
        </button>
      ))}
    </div>
  );
}
