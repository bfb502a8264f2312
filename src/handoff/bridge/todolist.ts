import { type Block, entriesOf, isList } from "../../markdown/blocks";
import { type MarkdownDocument, parseMarkdown } from "../../markdown/document";
import { linesOf, lineStart } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import { CHECKBOX, stepTitle } from "../freeform/step-marks";

export type TodoStatus = "pending" | "in-progress" | "blocked" | "done";

/** A step of `todolist.md`: a line, a list item, or a heading with what is under it. */
export interface Todo extends Span {
  readonly title: string;
  readonly status: TodoStatus;
  /** Crossed out without being done: an attempt that was given up. */
  readonly struck: boolean;
  /** The word after `status:`. */
  readonly statusWord?: Span;
  /** The character between the brackets. */
  readonly checkbox?: Span;
  readonly reason?: string;
  /** Its other lines, such as why an attempt was given up. */
  readonly notes: readonly string[];
}

const STATUS =
  /(?:状态|\bstatus)[*_]{0,2} ?[:：][*_`\s]{0,6}(pending|in[-_ ]progress|blocked|done)\b(?![|/][a-z]| [|/] (?:pending|in[-_ ]progress|blocked|done)\b)/i;
const TITLE_FIELD = /^(?:title|name|task|标题|任务) ?[:：] ?(?=\S)/i;
const REASON = /(?:原因|\breason|\bblocked by|\bbecause)[*_]{0,2} ?[:：]?[*_ ]{0,4}([^\r\n]{1,500})/i;

export function readTodolist(text: string): Todo[] {
  // Text pasted from a page has no-break spaces, which Markdown does not take for spaces.
  const document = parseMarkdown(text.replace(/[\u00a0\u2007\u202f]/g, " "));
  const { blocks, prose } = document;
  const todos: Todo[] = [];
  let coveredUntil = 0;
  blocks.forEach((block, index) => {
    if (block.start < coveredUntil) return;
    if (block.kind !== "heading") {
      for (const todo of todosIn(document, block)) todos.push(todo);
      return;
    }
    let next = index + 1;
    while (next < blocks.length && blocks[next]?.kind !== "heading") next++;
    const span = { start: block.start, end: blocks[next - 1]?.end ?? block.end };
    if (!STATUS.test(textOf(prose, block)) && !ownsStatus(prose, block, blocks.slice(index + 1, next))) return;
    todos.push(readTodo(prose, span, block.content));
    coveredUntil = span.end;
  });
  return todos.filter(({ title }) => title !== "");
}

/** Whether a status under a heading is the heading's own, where it could be that of a step in its group. */
function ownsStatus(prose: string, heading: Block, body: readonly Block[]): boolean {
  const under = entriesOf(body);
  const statuses = under.reduce((sum, block) => sum + countStatuses(prose, block), 0);
  const standsAlone = under.some((block) => isBareStatus(linesIn(prose, block.content)[0] ?? ""));
  if (heading.level === 1) {
    return standsAlone && statuses === 1 && !under.some((block) => CHECKBOX.test(textOf(prose, block.content)));
  }
  return (
    standsAlone || (statuses === 1 && under.some((block) => block.kind === "paragraph" && hasBareStatus(prose, block)))
  );
}

function todosIn(document: MarkdownDocument, block: Block): Todo[] {
  const { prose } = document;
  if (isList(block)) return block.children.flatMap((item) => todosIn(document, item));
  if (block.kind === "item") {
    const [lead] = block.children;
    const isStep =
      lead &&
      (/^(?:\[[ xX]\]|~~)/.test(textOf(prose, lead)) ||
        STATUS.test(textOf(prose, lead)) ||
        hasBareStatus(prose, block, 1));
    return isStep
      ? [readTodo(prose, block, lead)]
      : block.children.filter(isList).flatMap((list) => todosIn(document, list));
  }
  if (block.kind !== "paragraph" && block.kind !== "table") return [];
  return stepsAmong(prose, linesOf(prose, block)).map((span) => readTodo(prose, span, span));
}

/** A line with a title and a status is a step. A bare status makes one of the lines from its title to the next step. */
function stepsAmong(prose: string, lines: readonly Span[]): Span[] {
  const indent = (line: Span): number => trimSpan(prose, line).start - lineStart(prose, line.start);
  const steps: Span[] = [];
  let above: Span[] = [];
  const extendLast = (rest: readonly Span[]): void => {
    const [last, end] = [steps.at(-1), rest.at(-1)?.end];
    if (last && end && hasBareStatus(prose, last)) steps[steps.length - 1] = { start: last.start, end };
  };
  for (const line of lines) {
    if (!STATUS.test(textOf(prose, line))) {
      above.push(line);
      continue;
    }
    const title = isBareStatus(textOf(prose, line))
      ? (above.findLast((earlier) => indent(earlier) < indent(line)) ?? above.at(steps.length === 0 ? 0 : -1))
      : undefined;
    extendLast(title ? above.slice(0, above.indexOf(title)) : above);
    steps.push({ start: (title ?? line).start, end: line.end });
    above = [];
  }
  extendLast(above);
  return steps;
}

function linesIn(prose: string, span: Span): string[] {
  return linesOf(prose, span).map((line) => textOf(prose, line).trim());
}

/** A line that holds a status and no title, which is about the block around it. */
function isBareStatus(line: string): boolean {
  const at = STATUS.exec(line)?.index;
  return at !== undefined && !/[\p{L}\p{N}]/u.test(line.slice(0, at));
}

/** `most` keeps a group, whose items each have such a line, from being taken for one step. */
function hasBareStatus(prose: string, span: Span, most = Infinity): boolean {
  const count = linesIn(prose, span).filter(isBareStatus).length;
  return count > 0 && count <= most;
}

function countStatuses(prose: string, span: Span): number {
  return linesIn(prose, span).filter((line) => STATUS.test(line)).length;
}

function readTodo(prose: string, span: Span, lead: Span): Todo {
  const source = textOf(prose, span);
  const [firstLine = ""] = linesIn(prose, lead);
  const rest = linesIn(prose, span)
    .slice(1)
    .map((line) => line.replace(/^[-*+] /, ""));
  const titleField = /^id ?[:：]|^(?:status|状态)/i.test(firstLine)
    ? rest.find((line) => TITLE_FIELD.test(line))
    : undefined;
  const written = STATUS.exec(source);
  const word = written?.[1] ?? "";
  const wordEnd = span.start + (written ? written.index + written[0].length : 0);
  const box = /^\[([ xX])\]/.exec(firstLine)?.[1];
  const stated = word.toLowerCase().replace(/[_ ]/, "-") as TodoStatus | "";
  const isTicked = box !== undefined && box !== " " && !/^\s{0,20}[-*+] \[ \]/m.test(source);
  const status = isTicked ? "done" : stated || "pending";
  const reason = REASON.exec(source)?.[1] ?? (written ? linesIn(prose, { start: wordEnd, end: span.end })[0] : "");
  const bareReason = trimPunctuation(reason ?? "");
  return {
    start: span.start,
    end: span.end,
    title: stepTitle(titleIn((titleField ?? firstLine).replace(TITLE_FIELD, ""))),
    status,
    struck: status !== "done" && /^(?:\[ \] )?[*_]{0,2}~~/.test(firstLine),
    ...(written && { statusWord: { start: wordEnd - word.length, end: wordEnd } }),
    ...(box !== undefined && { checkbox: { start: lead.start + 1, end: lead.start + 2 } }),
    ...(bareReason && { reason: bareReason }),
    notes: rest.filter((line) => line !== "" && line !== titleField && !isBareStatus(line)),
  };
}

/** The line without its status, which may stand before or after the title, or its reason. */
function titleIn(line: string): string {
  const status = STATUS.exec(line);
  const before = line.slice(
    0,
    Math.min(status?.index ?? Infinity, /\((?:reason|原因)|（原因/.exec(line)?.index ?? Infinity),
  );
  const title = status && !/\p{L}{2}/u.test(before) ? line.slice(status.index + status[0].length) : before;
  return trimPunctuation(title.replace(/^(?:\[[ xX]\] |\| ?\d{1,3} ?\||\[\d{1,3}\] )/, ""));
}

const LEADING_SEPARATORS = /^(?:[*`]{1,2}(?=[\s(（]|$))?[\s|,;，；:：—–(（)）\]-]{0,12}/;
const TRAILING_SEPARATORS = /[\s|,;，；:：—–(（[-]{1,12}(?:\*\*)?$/;

/** Drops what joined the words to a status. Empty when there are no words. */
function trimPunctuation(text: string): string {
  const words = text.replace(LEADING_SEPARATORS, "").replace(TRAILING_SEPARATORS, "");
  if (!/[\p{L}\p{N}]/u.test(words)) return "";
  return /[(（]/.test(words) ? words : words.replace(/[)）]$/, "");
}
