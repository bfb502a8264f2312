import { t } from "@vscode/l10n";
import { type ReactNode, useMemo } from "react";
import { shownSeverity } from "../../../src/features/gate/to-do";
import { describeFinding } from "../../../src/features/gate/wording";
import { outermost, spansIn } from "../../../src/markdown/spans";
import type { Span } from "../../../src/platform/text";
import { Markdown } from "../../markdown/Markdown";
import { type Chip, chipsOf } from "../document/chips";
import { type Problem, problemsOf } from "../document/problems";
import { useEditor, useSnapshot } from "../editor-context";
import { host } from "../host";
import { describeChip } from "../source/hover";
import { followChip } from "./follow-chip";

const BLANKS = new Set(["placeholder", "step-field-missing"]);

const openPath = (path: string): void => host.post({ kind: "open-path", path });

/** The handoff as it reads, with its ids as chips and its placeholders marked. */
export function Preview(): ReactNode {
  const editor = useEditor();
  const analysis = useSnapshot();

  const renderText = useMemo(() => {
    const blanks = problemsOf(analysis).filter(({ findings }) => findings.some(({ code }) => BLANKS.has(code)));
    const marks = outermost<Chip | Problem>([...chipsOf(analysis), ...blanks]);
    const renderMark = (mark: Chip | Problem, text: string): ReactNode =>
      "id" in mark ? (
        <button
          key={mark.start}
          type="button"
          className="chip"
          data-start={mark.start}
          data-id={mark.id}
          data-status={mark.status}
          title={describeChip(analysis, mark).join("\n")}
          onClick={() => followChip(editor, mark, "show")}
        >
          {text}
        </button>
      ) : (
        <span
          key={mark.start}
          className="finding"
          data-severity={shownSeverity(mark.findings[0])}
          title={describeFinding(mark.findings[0])}
        >
          {text}
        </span>
      );
    return (text: string, offset: number) => decorate(text, offset, marks, renderMark);
  }, [analysis, editor]);

  return (
    <article className="preview" tabIndex={0} aria-label={t("Preview")}>
      <Markdown text={analysis.handoff.text} renderText={renderText} onOpenPath={openPath} />
    </article>
  );
}

/** Replaces the stretches of a run of text that marks cover. A mark that goes on past the run is cut at its end. */
function decorate<Mark extends Span>(
  text: string,
  offset: number,
  marks: readonly Mark[],
  render: (mark: Mark, text: string) => ReactNode,
): ReactNode[] {
  const pieces: ReactNode[] = [];
  let position = 0;
  for (const mark of spansIn(marks, { start: offset, end: offset + text.length })) {
    pieces.push(
      text.slice(position, mark.start - offset),
      render(mark, text.slice(mark.start - offset, mark.end - offset)),
    );
    position = mark.end - offset;
  }
  return [...pieces, text.slice(position)];
}

export function revealInPreview(root: HTMLElement | null, { start }: Span): boolean {
  const places = [...(root?.querySelectorAll<HTMLElement>(".preview [data-start]") ?? [])];
  const place = places.findLast(({ dataset }) => Number(dataset.start) <= start);
  place?.scrollIntoView({ block: "center" });
  place?.animate({ outline: ["2px solid var(--vscode-focusBorder)", "2px solid transparent"] }, 1500);
  return place !== undefined;
}
