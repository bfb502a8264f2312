import { type Handoff, type HandoffHeader, type SectionRole, sectionsWithRole, type Step } from "../../handoff/handoff";
import { headerLines } from "../../handoff/prd/header";
import { lineEnd } from "../../markdown/lines";
import type { Span } from "../../platform/text";

/** The first line with text: the place for a finding about the whole file. */
export function topLine({ text, markdown }: Handoff): Span {
  const start = markdown.blocks[0]?.start ?? 0;
  return { start, end: lineEnd(text, start) };
}

export function headingOrTop(handoff: Handoff, role: SectionRole): Span {
  return sectionsWithRole(handoff, role)[0]?.heading ?? topLine(handoff);
}

/** The header line that names the LOG, or else the session. */
export function logLine(handoff: Handoff): Span {
  const lines = headerLines(handoff.markdown);
  const lineOf = (wanted: keyof HandoffHeader): Span | undefined => lines.find(({ key }) => key === wanted);
  const { start, end } = lineOf("log") ?? lineOf("session") ?? topLine(handoff);
  return { start, end };
}

export function stepLine({ text }: Handoff, { span }: Step): Span {
  return { start: span.start, end: lineEnd(text, span.start) };
}
