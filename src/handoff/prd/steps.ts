import { type Block, entriesOf, isList } from "../../markdown/blocks";
import { blocksIn, type MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { lineEnd } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import type { Span } from "../../platform/text";
import type { Step } from "../handoff";
import { readFields } from "./fields";
import { readLabel } from "./label";
import { fieldNamed } from "./vocabulary";

const NUMBER =
  /^(?:[^\p{L}\p{N}[{\\]{0,8})(?:(?:step|passo|etapa|步骤) ?)?\d{1,4}(?:(?:\.\d{1,3}){0,3}(?:\\?[.):](?!\d)|[、．：]| [-–—](?= ))|\ufe0f?\u20e3) */iu;
const CHECKBOX = /^(?:\[[ xX]\]|✅|✔\ufe0f?|☑\ufe0f?) */u;
const TRIVIAL =
  /[*_`]{0,2}[(（] ?(?:trivial|简单|琐碎) ?[)）][*_`]{0,2}(?=[.:]?(?: ?\[[^[\]]{1,40}\]){0,12}$| [-–—] |[:：])/i;
const NOTHING = /^(?:(?:none|nothing|nada|nenhum|nenhuma|n a|no (?:\w+ )?(?:steps?|work))(?: |$)|无$|暂无|没有)/;

/** The steps in a section's body: its subheadings or, when it has none, its numbered bold lines or list items. */
export function readSteps(document: MarkdownDocument, body: Span): Step[] {
  const blocks = blocksIn(document, body);
  const headed = headedSteps(document, blocks, body);
  if (headed.length > 0) return headed;
  return entriesOf(blocks.filter(isList)).flatMap((item) => {
    const title = { start: item.content.start, end: Math.min(lineEnd(document.text, item.content.start), item.end) };
    const words = wordsOf(textOf(document.prose, title));
    const isField = fieldNamed(readLabel(document.prose, title)?.name ?? "") !== undefined;
    return !words || isField || NOTHING.test(words) ? [] : readStep(document, title, item);
  });
}

function headedSteps(document: MarkdownDocument, blocks: readonly Block[], body: Span): Step[] {
  const heads = blocks.filter((block) => isHead(document, block));
  const candidates = heads.map((head, index) => {
    const next = heads[index + 1];
    const title = { start: head.content.start, end: Math.min(lineEnd(document.text, head.start), head.content.end) };
    const step = readStep(document, title, { start: head.start, end: next?.start ?? body.end });
    const numbered = NUMBER.test(textOf(document.prose, title));
    const hasFields = Object.keys(step.fields).length > 0;
    const isGroup = !hasFields && next !== undefined && depthOf(next) > depthOf(head);
    return { head, title, step, numbered, hasFields, isGroup };
  });
  const anyNumbered = candidates.some(({ numbered }) => numbered);
  const steps: Step[] = [];
  let open: (typeof candidates)[number] | undefined;
  let openEnd = 0;
  const close = (): void => {
    if (!open) return;
    const grew = trimSpan(document.text, { start: open.head.start, end: openEnd }).end > open.step.span.end;
    steps.push(grew ? readStep(document, open.title, { start: open.head.start, end: openEnd }) : open.step);
  };
  for (const [index, candidate] of candidates.entries()) {
    const { head, numbered, hasFields, isGroup, step } = candidate;
    const isPartOfOpen = open && depthOf(head) > depthOf(open.head) && !(numbered && hasFields);
    if (!isPartOfOpen) {
      close();
      const groupsSteps = isGroup && (!numbered || (candidates[index + 1]?.numbered ?? false));
      open = !groupsSteps && (numbered || hasFields || step.trivial || !anyNumbered) ? candidate : undefined;
    }
    openEnd = step.span.end;
  }
  close();
  return steps;
}

function isHead({ prose }: MarkdownDocument, block: Block): boolean {
  const text = textOf(prose, block.content);
  if (block.kind === "heading") return prose[block.start] === "#" && (NUMBER.test(text) || !fieldNamed(text));
  return block.kind === "paragraph" && text.startsWith("**") && NUMBER.test(text);
}

/** A bold line ranks under every heading. */
function depthOf(head: Block): number {
  return head.level || 7;
}

function readStep(document: MarkdownDocument, line: Span, extent: Span): Step {
  const { prose, text } = document;
  const written = textOf(prose, line);
  const before = CHECKBOX.exec(written)?.[0] ?? "";
  const numbering = NUMBER.exec(written.slice(before.length))?.[0] ?? "";
  // A list item has its number in its marker, so an escaped one after that is part of the title.
  const number = numbering.includes("\\") && /^[-*+\d][^*]/.test(text.slice(extent.start, line.start)) ? "" : numbering;
  const after = CHECKBOX.exec(written.slice(before.length + number.length))?.[0] ?? "";
  const lead = before + number + after;
  const rest = written.slice(lead.length).trimEnd();
  const unwrapped = /\*\*|~~/.test(number) ? rest.replace(/(?:\*\*|~~)$/, "") : rest;
  const trivial = TRIVIAL.exec(unwrapped);
  const start = line.start + lead.length;
  const titleSpan = trimSpan(prose, { start, end: start + (trivial?.index ?? unwrapped.length) });
  const span = trimSpan(text, extent);
  return {
    title: plainText(textOf(prose, titleSpan)),
    titleSpan,
    span,
    done: /\[x\]|[✅✔☑]|~~/iu.test(lead) || /^~~.*~~$/.test(rest) || rest.endsWith("✅"),
    trivial: trivial !== null,
    fields: readFields(document, { start: line.end, end: span.end }),
  };
}
