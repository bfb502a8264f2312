import { t } from "@vscode/l10n";
import type { MouseEvent, ReactNode } from "react";
import type { LogItem } from "../../../src/log/item";
import { shortCount } from "../../../src/platform/wording";
import type { ContextUse } from "../../../src/sessions/session";
import { useEditor } from "../editor-context";

interface ContextChartProps {
  readonly use: ContextUse;
  readonly items: readonly LogItem[];
  /** The time of the selected item, which is marked. */
  readonly activeTime: string | undefined;
}

/** Tokens in the context, reply by reply: on a time axis a lunch break would take most of the width. */
export function ContextChart({ use: { samples, compactions }, items, activeTime }: ContextChartProps): ReactNode {
  const editor = useEditor();
  if (samples.length < 2) return null;
  const last = samples.length - 1;
  const peak = Math.max(1, ...samples.map(({ tokens }) => tokens));
  const line = samples.map(({ tokens }, index) => `${index},${100 - (94 * tokens) / peak}`).join(" ");
  const placeOf = (ts: string): number => {
    const next = samples.findIndex((sample) => sample.ts >= ts);
    return next < 0 ? last : Math.max(0, next - 0.5);
  };
  const goToTime = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const ts = samples[Math.round((last * (clientX - left)) / width)]?.ts ?? "";
    const item = items.findLast((candidate) => candidate.ts <= ts) ?? items[0];
    if (item) editor.revealItem(item.id, "focus");
  };
  const peakText = shortCount(peak);
  const description = t("Context over the session. Peak: {0} tokens. Compactions: {1}.", peakText, compactions.length);

  return (
    <div className="context-chart" title={description}>
      <span className="muted">{t("Context")}</span>
      <svg
        role="img"
        aria-label={description}
        viewBox={`0 0 ${last} 100`}
        preserveAspectRatio="none"
        onClick={goToTime}
      >
        <polygon points={`0,100 ${line} ${last},100`} />
        <polyline points={line} />
        {compactions.map((ts, index) => (
          <path key={index} className="compaction" d={`M${placeOf(ts)} 0v100`} />
        ))}
        {activeTime && <path className="position" d={`M${placeOf(activeTime)} 0v100`} />}
      </svg>
      <span className="muted">{t("Peak {0}", peakText)}</span>
    </div>
  );
}
