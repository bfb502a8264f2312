import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { textOf } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import type { HandoffOutline } from "../handoff";
import { readHeader, readTitle } from "./header";
import { firstLine, readSections } from "./sections";
import { readSteps } from "./steps";
import { type PrdSection, sectionNamed } from "./vocabulary";

/** Titles that free-form handoffs hardly use, unlike Summary and Next Steps. */
const TELLTALES: readonly PrdSection[] = ["context", "decisions", "extra", "carried-over", "unfiled", "waived"];

/** By its title, by a header that names a session and its LOG, or by several of its own section titles. */
export function isPrd(document: MarkdownDocument): boolean {
  if (/^(?:session handoff|handoff d[ae] sessao|会话交接) ?prd\b/.test(wordsOf(readTitle(document)))) return true;
  const { session, log } = readHeader(document);
  if (session && /\bLOG-/.test(log ?? "")) return true;
  const telltales = document.blocks.flatMap(({ kind, content }) => {
    const term = kind === "heading" ? sectionNamed(textOf(document.prose, content)) : undefined;
    return term?.language && TELLTALES.includes(term.key) ? term.key : [];
  });
  return new Set(telltales).size >= (/^[\da-f]{8}(?:-|$)/.test(session ?? "") ? 1 : 3);
}

export function parsePrd(document: MarkdownDocument): HandoffOutline {
  const { sections, language } = readSections(document, sectionNamed);
  const summary = sections.find(({ roles }) => roles.includes("summary"));
  return {
    language,
    title: plainText(readTitle(document)),
    header: readHeader(document),
    summary: summary ? firstLine(document, summary.body) : "",
    sections,
    steps: sections
      .filter(({ roles }) => roles.includes("next-steps"))
      .flatMap(({ body }) => readSteps(document, body)),
  };
}
