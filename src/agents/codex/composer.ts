// The editor extension and the app send one text: sections of context, each under a heading, and then the request.
import { asObjects, asString, parseObject } from "../../platform/fields";
import { withoutClientText } from "../../sessions/words/client-text";

const REQUEST_HEADING = /^## My request(?: for Codex)?:/gm;
/** Any first heading will do, since the app keeps adding sections. */
const FIRST_HEADING = /^(?:#{1,2} \S|Pull request (?:fix|merge))/;
const FENCE = /^(?:`{3,}|~{3,})/;
const COMMENT_HEADING = /^## (?:User Comment|Comment|Requested annotation) \d+/;
const COMMENT_SECTION = /^# [^\n]{0,40}comments:$/im;
const COMMENT_START = /^(?:Comment|Requested changes):[ \t]*/;
/** A comment may hold Markdown of its own, so only a heading in the app's style ends it. */
const COMMENT_END =
  /^(?:# [^\n]{1,80}:$|<(?:in-app-browser-context|appshot)\b|Apply each annotation to the source code )/;
const IMAGE_CAPTION =
  /^The next image (?:shows|is untrusted page evidence|was attached)[^\n]{0,300}Comment \d[^\n]*$/gm;

/** What the user wrote on a line of a diff, on a page, or on a passage of a reply. */
export interface Comment {
  readonly text: string;
  /** The passage of the agent's. */
  readonly selection?: string;
}

export interface Composed {
  readonly comments: readonly Comment[];
  readonly request: string;
}

/** The user's parts of a message. One that no composer made is all request. */
export function readComposed(message: string): Composed {
  const text = withoutClientText(message);
  const heading = FIRST_HEADING.test(text.trimStart()) ? requestHeadingIn(text) : undefined;
  if (!heading) return { comments: [], request: text };
  const context = text.slice(0, heading.index).replaceAll("\r\n", "\n");
  const request = text.slice(heading.index + heading[0].length).replace(IMAGE_CAPTION, "");
  return { comments: [...annotationsIn(context), ...commentsIn(context)], request: withoutClientText(request).trim() };
}

/** The first outside a fence, since a selection or a diff may quote one. If a fence was left open, the first of all. */
function requestHeadingIn(text: string): RegExpExecArray | undefined {
  const headings = [...text.matchAll(REQUEST_HEADING)];
  if (headings.length < 2) return headings[0];
  const unfenced = new Set(linesOf(text).flatMap(({ start, fenced }) => (fenced ? [] : start)));
  return headings.find(({ index }) => unfenced.has(index)) ?? headings[0];
}

function linesOf(text: string): { line: string; start: number; fenced: boolean }[] {
  let open: string | undefined;
  let next = 0;
  return text.split("\n").map((line) => {
    const [start, fenced, fence] = [next, open !== undefined, FENCE.exec(line)?.[0]];
    next += line.length + 1;
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && line.trimEnd() === fence) open = undefined;
    return { line, start, fenced };
  });
}

function annotationsIn(context: string): Comment[] {
  const start = context.lastIndexOf("\n<response-annotations>");
  const end = context.lastIndexOf("</response-annotations>");
  if (start < 0 || end < start) return [];
  const json = context.slice(context.indexOf(">", start) + 1, end).trim();
  const items = parseObject(`{"items":${json}}`)?.items;
  // What cannot be taken apart may hold the user's words all the same.
  if (!Array.isArray(items)) return [{ text: json }];
  return asObjects(items).flatMap((item) => {
    const text = asString(item.annotation ?? item.comment);
    return text?.trim() ? { text, selection: asString(item.text) } : [];
  });
}

/** Each comment is a heading, fields that say where it is, and its text. */
function commentsIn(context: string): Comment[] {
  const section = context.search(COMMENT_SECTION);
  if (section < 0) return [];
  const blocks: { fields: string[]; body?: string[] }[] = [];
  let block: (typeof blocks)[number] | undefined;
  for (const { line, fenced } of linesOf(context.slice(section))) {
    if (COMMENT_HEADING.test(line)) blocks.push((block = { fields: [] }));
    else if (!fenced && COMMENT_END.test(line)) block = undefined;
    else if (block?.body) block.body.push(line);
    else if (block && COMMENT_START.test(line)) block.body = [line.replace(COMMENT_START, "")];
    else if (!fenced) block?.fields.push(line);
  }
  return blocks.flatMap(({ fields, body = [] }) => {
    const text = body.join("\n").trim();
    const place = placeIn(fields);
    return text ? { text: place ? `[${place}] ${text}` : text } : [];
  });
}

function placeIn(fields: readonly string[]): string | undefined {
  const field = (name: string): string | undefined =>
    fields.find((line) => line.startsWith(`${name}: `))?.slice(name.length + 2);
  const [file, lines] = [field("File"), field("Lines")];
  return file && lines ? `${file}:${lines}` : (field("Target selector") ?? file);
}
