import { type Block, cellsOf, isList } from "../../markdown/blocks";
import { blocksIn, type MarkdownDocument } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { spanAt, textOf, trimSpan } from "../../markdown/spans";
import { countWords } from "../../markdown/words";
import type { Span } from "../../platform/text";
import type { Step } from "../handoff";
import { BOLD_LEVEL, type Heading, leadOf } from "./headings";
import { foldHeading, keywordPattern, holdsNoWork, rolesOf } from "./roles";
import { CHECKBOX, isMarkedDone, NUMBERED, saysNothing, stepTitle } from "./step-marks";

/** Words that sort work rather than name it. */
const GROUPING = keywordPattern(
  `priorit*|high*|medium|low*|immediate*|urgent*|critical|important|short|mid|long*|near|term|optional|required|must|should|could|nice|to|have|do|now|soon|later|next|then|after|this|week|session|future|other*|misc*
  |steps|tasks|items|work|actions|remaining|todo|phase|p\\d|\\d{1,2}|alta|media|baixa|baja|prioridad*|imediat*|inmediat*|curto|corto|medio|longo|largo|prazo|plazo|opcional*|haute|moyen*|basse|court|terme
  |hoh*|hoch|mittel*|niedrig*|sofort*|kurzfristig*|langfristig*|优先级|優先度|优先|優先|最|高|中|低|短期|长期|長期|期|立即|紧急|可选|必須|任意|우선 순위|높음|중간|낮음|단기|중기|장기|즉시|선택`,
  "g",
);
const ASIDE_WORDS = 5;
const ENTRY_LINE =
  /^(?:[・•□☐①-⑳]|\[[ xX]\]|[(（]?\d{1,2}[、．.)）]|\*\*\d|[*_]{0,2}(?:(?:step|task|passo|paso|étape|schritt|步骤|ステップ) ?\d|第.步))/i;
const TITLE_COLUMN = keywordPattern(
  "task*|item*|step*|action*|what|work|title|feature*|description|todo|tarefa*|tarea*|acao|descri*|tache*|aufgabe*|thema|任务|事项|内容|功能|タスク|項目|作業|작업|항목|내용",
);

/** The steps under a heading: its subheadings, the lists or tables in them, or failing those its prose. */
export function readSteps(document: MarkdownDocument, heading: Heading): Step[] {
  // Under `Step 1: …` and `Step 2: …` as paragraphs, the lists are those steps' details.
  const numbered = paragraphSteps(document, leadOf(heading));
  if (numbered.length > 0) return numbered;
  const listed = listedSteps(document, heading);
  return listed.length > 0 ? listed : proseSteps(document, heading.body);
}

function paragraphSteps(document: MarkdownDocument, span: Span): Step[] {
  const blocks = blocksIn(document, span);
  const starts = blocks.filter((block) => block.kind === "paragraph" && ENTRY_LINE.test(textOf(document.prose, block)));
  if (starts.length < 2 || !blocks.some(isList)) return [];
  return starts.map((block, index) =>
    step(document, block, trimSpan(document.text, { start: block.start, end: starts[index + 1]?.start ?? span.end })),
  );
}

/** As `readSteps`, without falling back to prose. */
export function listedSteps(document: MarkdownDocument, heading: Heading): Step[] {
  const lead = entrySteps(document, leadOf(heading));
  const below = heading.children.flatMap((child) => {
    if (isAside(child.title)) return [];
    if (
      child.level > BOLD_LEVEL ||
      (child.level === BOLD_LEVEL && !NUMBERED.test(child.title) && /[:：]$/.test(child.title))
    ) {
      // A label after the list introduces details of the work, such as files or commands, unless it sorts more work.
      const roles = rolesOf(child.title);
      const holdsWork =
        onlySorts(child.title) || roles.includes("next-steps") || (lead.length === 0 && roles.length === 0);
      return holdsWork ? listedSteps(document, child) : [];
    }
    return subheadingSteps(document, child);
  });
  return [...lead, ...below];
}

/** A longer title is a step of its own, which may hold any keyword by chance. */
function isAside(title: string): boolean {
  return holdsNoWork(title) && countWords(foldHeading(title)) <= ASIDE_WORDS && !/^\W*\d/.test(title);
}

/** A subheading among the next steps is one step, unless it only groups those under it. */
export function subheadingSteps(document: MarkdownDocument, heading: Heading): Step[] {
  if (isAside(heading.title)) return [];
  const done = isMarkedDone(heading.source);
  const { title } = heading;
  const isArea = !NUMBERED.test(title) && countWords(foldHeading(title.replace(/[(（].{0,200}/, ""))) <= 1;
  if (onlySorts(title) || rolesOf(title).includes("next-steps")) {
    const inner = readSteps(document, heading);
    if (inner.length > 0) return inner.map((step) => ({ ...step, done: done || step.done }));
  }
  const inner = listedSteps(document, heading);
  const ticked = inner.some(({ titleSpan }) => CHECKBOX.test(textOf(document.prose, titleSpan)));
  // Boxes under `1. Test locally` are that step's checks; under `Phase 1` or an unnumbered heading they are the work.
  if (inner.length > 0 && ((ticked && !/^\d/.test(title)) || isArea))
    return inner.map((step) => ({ ...step, done: done || step.done }));
  const span = trimSpan(document.text, { start: heading.start, end: heading.body.end });
  return [{ ...step(document, heading, span), title: stepTitle(heading.source), done }];
}

function onlySorts(title: string): boolean {
  return (
    foldHeading(title.replace(/[(（][^()（）]{0,200}[)）]/g, ""))
      .replace(GROUPING, "")
      .trim() === ""
  );
}

function entrySteps(document: MarkdownDocument, span: Span): Step[] {
  const blocks = blocksIn(document, span);
  // Beside a numbered list, plain bullets are details that nobody indented.
  const numbered = blocks.some(({ kind }) => kind === "ordered-list");
  const steps = blocks.flatMap((block, index) => {
    const above = blocks[index - 1];
    const lead = above?.kind === "paragraph" ? textOf(document.prose, above).trim() : "";
    if (/[:：][*_]*$/.test(lead) && holdsNoWork(lead.split(/[.。]\s/).at(-1) ?? "")) return [];
    if (block.kind === "table") return numbered ? [] : rowSteps(document, block);
    if (!isList(block)) return [];
    const isStep = (item: Block): boolean =>
      !numbered || block.kind === "ordered-list" || CHECKBOX.test(textOf(document.prose, item.content));
    return block.children.flatMap((item) =>
      isStep(item) ? itemSteps(document, item) : swallowedSteps(document, item),
    );
  });
  // An unindented code block belongs to the step above it.
  return steps.map((found, index) => {
    const between = blocksIn(document, { start: found.span.end, end: steps[index + 1]?.span.start ?? span.end });
    return between[0]?.kind === "fence" ? { ...found, span: { start: found.span.start, end: between[0].end } } : found;
  });
}

function itemSteps(document: MarkdownDocument, item: Block): Step[] {
  const [first, second] = item.children;
  if (!first || saysNothing(textOf(document.prose, first))) return [];
  const found = step(document, first, item);
  if (isAside(/^[^:：]{1,40}(?=[:：])/.exec(found.title)?.[0] ?? "")) return [];
  return second && isList(second) && onlySorts(found.title)
    ? second.children.flatMap((child) => itemSteps(document, child))
    : [found];
}

/** Markdown reads `2. Deploy` right under a bullet as more of that bullet's text. */
function swallowedSteps(document: MarkdownDocument, item: Block): Step[] {
  return linesOf(document.prose, item).flatMap((line) =>
    /^\d{1,3}[.)] /.test(textOf(document.prose, line)) ? step(document, line, line) : [],
  );
}

function rowSteps(document: MarkdownDocument, table: Block): Step[] {
  const { prose } = document;
  const [header, ...rows] = table.children.map((row) => ({ row, cells: cellsOf(prose, row) }));
  const isWordy = (cell: Span | undefined): cell is Span => {
    const words = cell ? textOf(prose, cell) : "";
    return !onlySorts(words) && /\p{L}{2}/u.test(words) && !/^\W{0,2}[A-Z]{1,5}-?\d{1,5}\W{0,2}$/.test(words);
  };
  const named = (header?.cells ?? []).flatMap((cell, index) =>
    TITLE_COLUMN.test(foldHeading(textOf(prose, cell))) ? index : [],
  );
  return rows.flatMap(({ row, cells }) => {
    const title = [...named.map((index) => cells[index]), ...cells].find(isWordy);
    return title
      ? { ...step(document, title, row), done: cells.some((cell) => isMarkedDone(textOf(prose, cell))) }
      : [];
  });
}

/** Each line that starts like a list entry, as with `・` or `1、`, or else the first paragraph. */
function proseSteps(document: MarkdownDocument, body: Span): Step[] {
  const { prose, blocks } = document;
  const underLabel = spanAt(blocks, body.start);
  const paragraphs = [...(underLabel && underLabel.start < body.start ? [underLabel] : []), ...blocksIn(document, body)]
    .flatMap((block) => (block.kind === "quote" ? block.children : block))
    .filter(({ kind }) => kind === "paragraph")
    .map(({ start, end }) => trimSpan(prose, { start: Math.max(start, body.start), end: Math.min(end, body.end) }));
  const entries = paragraphs
    .flatMap((paragraph) => linesOf(prose, paragraph))
    .filter((line) => ENTRY_LINE.test(textOf(prose, line)));
  const chosen = entries.length > 0 ? entries : paragraphs.slice(0, 1);
  return chosen.filter((span) => !saysNothing(textOf(prose, span))).map((span) => step(document, span, span));
}

export function step({ prose }: MarkdownDocument, title: Span, span: Span): Step {
  const source = textOf(prose, title).trim();
  return {
    title: stepTitle(source),
    titleSpan: { start: title.start, end: title.end },
    span: { start: span.start, end: span.end },
    done: isMarkedDone(source.slice(0, 2000)),
    trivial: false,
    fields: {},
  };
}
