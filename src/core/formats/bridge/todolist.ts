import { type Block, isList } from "../../markdown/blocks";
import { type MarkdownDocument, parseMarkdown } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import type { Span } from "../../text";
import { stepTitle } from "../freeform/step-marks";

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
}

const STATUS = /(?:状态|\bstatus)[*_]{0,2} ?[:：][*_`\s]{0,6}(pending|in[-_ ]progress|blocked|done)\b(?![|/][a-z])/i;
const REASON = /(?:原因|\breason|\bblocked by|\bbecause)[*_]{0,2} ?[:：]?[*_ ]{0,4}([^\r\n]{1,500})/i;

export function readTodolist(text: string): Todo[] {
  const document = parseMarkdown(text);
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
    const under = blocks.slice(index + 1, next).flatMap((child) => (isList(child) ? child.children : child));
    const ownsStatus = (child: Block): boolean =>
      isBareStatus(textOf(prose, child.content)) ||
      (child.kind === "paragraph" && countStatuses(prose, child) === 1 && hasBareStatus(prose, child));
    if (!STATUS.test(textOf(prose, block)) && !under.some(ownsStatus)) return;
    todos.push(readTodo(prose, span, block.content));
    coveredUntil = span.end;
  });
  return todos;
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
  if (countStatuses(prose, block) === 1 && hasBareStatus(prose, block)) return [readTodo(prose, block, block)];
  return linesOf(prose, block).flatMap((line) => (STATUS.test(textOf(prose, line)) ? readTodo(prose, line, line) : []));
}

/** A line that holds a status and no title, which is about the block around it. */
function isBareStatus(line: string): boolean {
  const at = STATUS.exec(line)?.index;
  return at !== undefined && !/[\p{L}\p{N}]/u.test(line.slice(0, at));
}

/** `most` keeps a group, whose items each have such a line, from being taken for one step. */
function hasBareStatus(prose: string, span: Span, most = Infinity): boolean {
  const count = linesOf(prose, span).filter((line) => isBareStatus(textOf(prose, line))).length;
  return count > 0 && count <= most;
}

function countStatuses(prose: string, span: Span): number {
  return linesOf(prose, span).filter((line) => STATUS.test(textOf(prose, line))).length;
}

function readTodo(prose: string, span: Span, lead: Span): Todo {
  const source = textOf(prose, span);
  const firstLine = textOf(prose, trimSpan(prose, linesOf(prose, lead)[0] ?? lead));
  const written = STATUS.exec(source);
  const word = written?.[1] ?? "";
  const wordEnd = span.start + (written ? written.index + written[0].length : 0);
  const box = /^\[([ xX])\]/.exec(firstLine)?.[1];
  const stated = word.toLowerCase().replace(/[_ ]/, "-") as TodoStatus | "";
  const isTicked = box !== undefined && box !== " " && !/^\s{0,20}[-*+] \[ \]/m.test(source);
  const status = isTicked ? "done" : stated || "pending";
  const reason =
    REASON.exec(source)?.[1] ??
    (written ? linesOf(prose, { start: wordEnd, end: span.end }).map((line) => textOf(prose, line))[0] : "");
  const bareReason = trimPunctuation(reason ?? "");
  return {
    start: span.start,
    end: span.end,
    title: stepTitle(titleIn(firstLine)),
    status,
    struck: status !== "done" && /^(?:\[ \] )?[*_]{0,2}~~/.test(firstLine),
    ...(written && { statusWord: { start: wordEnd - word.length, end: wordEnd } }),
    ...(box !== undefined && { checkbox: { start: lead.start + 1, end: lead.start + 2 } }),
    ...(bareReason && { reason: bareReason }),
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
  return trimPunctuation(title.replace(/^\[[ xX]\] /, ""));
}

const LEADING_SEPARATORS = /^(?:[*`]{1,2}(?=[\s(（]|$))?[\s|,;，；:：—–(（)）\]-]{0,12}/;
const TRAILING_SEPARATORS = /[\s|,;，；:：—–(（[-]{1,12}(?:\*\*)?$/;

/** Drops what joined the words to a status. Empty when there are no words. */
function trimPunctuation(text: string): string {
  const words = text.replace(LEADING_SEPARATORS, "").replace(TRAILING_SEPARATORS, "");
  if (!/[\p{L}\p{N}]/u.test(words)) return "";
  return /[(（]/.test(words) ? words : words.replace(/[)）]$/, "");
}
