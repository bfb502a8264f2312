import { t } from "@vscode/l10n";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useSyncExternalStore } from "react";
import { useSavedState } from "../host";

const DEFAULT_SHARE = 0.42;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -0.04,
  ArrowUp: -0.04,
  ArrowRight: 0.04,
  ArrowDown: 0.04,
};
// Stacking needs height, so a low editor keeps its panes side by side for as long as they fit.
const narrow = window.matchMedia("(max-width: 560px), (max-width: 760px) and (min-height: 520px)");

function onNarrowChange(listener: () => void): () => void {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

/** Two panes with a sash between them: side by side, or stacked when the editor is narrow. */
export function Split({
  children: [first, second],
}: {
  readonly children: readonly [ReactNode, ReactNode];
}): ReactNode {
  const stacked = useSyncExternalStore(onNarrowChange, () => narrow.matches);
  const [share, setShare] = useSavedState("split", DEFAULT_SHARE);
  const resize = (wanted: number): void => setShare(Math.min(0.8, Math.max(0.2, wanted)));

  const drag = ({ currentTarget: sash, pointerId, clientX, clientY }: PointerEvent): void => {
    const box = sash.parentElement?.getBoundingClientRect();
    if (!box || !sash.hasPointerCapture(pointerId)) return;
    resize(stacked ? (clientY - box.top) / box.height : (clientX - box.left) / box.width);
  };
  const nudge = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    resize(share + step);
  };

  return (
    <main className="split" data-stacked={stacked}>
      <div className="pane-slot" style={{ flex: `0 0 ${share * 100}%` }}>
        {first}
      </div>
      <div
        className="sash"
        role="separator"
        tabIndex={0}
        aria-label={t("Resize the panes")}
        aria-orientation={stacked ? "horizontal" : "vertical"}
        aria-valuenow={Math.round(share * 100)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onDoubleClick={() => resize(DEFAULT_SHARE)}
        onKeyDown={nudge}
      />
      <div className="pane-slot">{second}</div>
    </main>
  );
}
