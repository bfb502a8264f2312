import type { Block } from "../../markdown/blocks";
import type { MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { linesOf, nextLine } from "../../markdown/lines";
import { spansIn, textOf } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import { LANGUAGES } from "../../project/terms";
import { isLonePlaceholder } from "../blanks";
import { replaceIds } from "../citations";
import type { Term } from "../glossary";
import type { Language, Section, SectionRole } from "../handoff";

/** Names a heading in one format's vocabulary. */
export type RoleOf = (title: string) => Term<SectionRole | undefined> | undefined;

interface Heading {
  readonly block: Block;
  readonly title: string;
  readonly term: ReturnType<RoleOf>;
}

/** These change what ids and steps mean, so they open a section at any heading level. */
const SET_APART: readonly (SectionRole | undefined)[] = ["unfiled", "waived", "carried-over"];

/** Splits a PRD or brief at the heading level that its known sections use, and tells its language by them. */
export function readSections(document: MarkdownDocument, roleOf: RoleOf): { sections: Section[]; language: Language } {
  const headings = document.blocks.flatMap((block): Heading | [] => {
    if (block.kind !== "heading") return [];
    const title = plainText(textOf(document.prose, block.content));
    // "Next Steps — in order" is still Next Steps.
    return { block, title, term: roleOf(title) ?? roleOf(title.split(/ [-–—/] |[:：[]/, 1)[0] ?? "") };
  });
  const openers = sectionOpeners(document.text, headings);
  const sections = openers.map(({ block, title, term }, index): Section => {
    const end = openers[index + 1]?.block.start ?? document.text.length;
    return {
      title,
      roles: term?.key ? [term.key] : [],
      heading: { start: block.start, end: block.end },
      body: { start: Math.min(nextLine(document.text, block.end), end), end },
    };
  });
  const votes = (language: Language): number => openers.filter(({ term }) => term?.language === language).length;
  return { sections, language: LANGUAGES.toSorted((a, b) => votes(b) - votes(a))[0] ?? "en" };
}

function sectionOpeners(text: string, headings: readonly Heading[]): Heading[] {
  const known = headings.filter(({ term }) => term);
  const top = known.reduce((level, { block }) => Math.min(level, block.level), known.length > 0 ? 6 : 2);
  const level = top === 1 && known.filter(({ block }) => block.level === 1).length === 1 ? 2 : top;
  const underlines = known.some(({ block }) => text[block.start] !== "#");
  const openers: Heading[] = [];
  for (const heading of headings) {
    const { block, term, title } = heading;
    const current = openers.at(-1);
    const role = current?.term?.key;
    if (block.level > level) {
      // Carried Over groups its entries under other spellings than the sections' own.
      const nested = (role === "carried-over" && !term?.language) || (role === "next-steps" && /^\d/.test(title));
      if (SET_APART.includes(term?.key) && !nested) openers.push(heading);
    } else if (term) openers.push(heading);
    else {
      const isTitle = heading === headings[0];
      const isRuleUnderText = text[block.start] !== "#" && !underlines;
      const isStep = role === "next-steps" && /^\d+[.)]/.test(title) && !/\d/.test(current?.title ?? "");
      if (!isTitle && !isRuleUnderText && !isStep) openers.push(heading);
    }
  }
  return openers;
}

/** The first line of text in a span, without markup or ids. Headings and lone placeholders are passed over. */
export function firstLine(document: MarkdownDocument, span: Span): string {
  for (const leaf of spansIn(document.leaves, span)) {
    if (leaf.block.kind !== "paragraph") continue;
    for (const line of linesOf(document.prose, leaf)) {
      const plain = plainText(replaceIds(textOf(document.prose, line), () => ""));
      if (plain && !isLonePlaceholder(plain)) return plain.replace(/ (?=[.,;](?: |$))/g, "");
    }
  }
  return "";
}
