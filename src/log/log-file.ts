import { encodeInBatches } from "../platform/batches";
import { hashEncodedText, hashText } from "../platform/hash";
import { lineBreakOf, oneLine } from "../platform/text";
import { ID_PREFIXES, type ItemPart, type ItemType, type LogItem } from "./item";
import { marksCompaction, marksRetraction, runIn, TEXT_LOST } from "./labels";

const CAPTIONS = {
  question: "**Question**",
  answer: "**Answer**",
  notes: "**Notes**",
  rejected: "**Rejected**",
  output: "**Output**",
};
const ROLES = new Map(Object.entries(CAPTIONS).map(([role, caption]) => [caption, role as ItemPart["role"]]));
const TYPES = new Map<string, ItemType>(Object.entries(ID_PREFIXES).map(([type, id]) => [id, type as ItemType]));
const GATED: ReadonlySet<ItemType> = new Set(["user_directive", "ask_answer", "tool_rejection"]);

export const LOG_VERSION = 2;

const ROOM_PER_ITEM = 2000;

const ITEM_START = "\n### ";
const HEADING = /^### \[([a-z])(\d{1,9})\] (\S*) · /;
const SEAL = /^[^\n]*\n(<!-- handoff-log (\d{1,9}) ([0-9a-f]+) -->\r?\n)/;
const NOTICE = "The verbatim record of the session, written by Handoff. Do not edit it: cite its ids in the handoff.";

export function isGatedType(type: ItemType): boolean {
  return GATED.has(type);
}

/**
 * The LOG as Markdown. Its second line is a checksum of the rest, so that an edit shows without the manifest,
 * and a LOG that is one write ahead of its manifest does not look edited. `unknown` are texts from `unknownBlocks`.
 */
export function encodeLog(sessionName: string, items: readonly LogItem[], unknown: Iterable<string> = []): Buffer {
  const title = `# LOG of session ${sessionName}\n`;
  const sealLine = (checksum: string): string => `<!-- handoff-log ${LOG_VERSION} ${checksum} -->\n`;
  const blank = title + sealLine(hashText(""));
  const log = encodeInBatches({
    start: Buffer.from(`${blank}\n${NOTICE}\n`),
    list: [...items, ...unknown],
    render: (batch) => batch.map((item) => (typeof item === "string" ? ITEM_START + item : renderItem(item))).join(""),
    room: items.length * ROOM_PER_ITEM,
  });
  log.write(title + sealLine(hashEncodedText([Buffer.from(title), log.subarray(Buffer.byteLength(blank))])));
  return log;
}

/** Whether a LOG is an earlier one of its session, item for item, with or without more items after those. */
export function continuesLog(log: Buffer, earlier: Buffer): boolean {
  const sealEnd = log.indexOf(" -->\n");
  const next = log.toString("latin1", earlier.length, earlier.length + ITEM_START.length);
  return (
    log.subarray(sealEnd, earlier.length).equals(earlier.subarray(sealEnd)) &&
    (next === ITEM_START || log.length === earlier.length)
  );
}

export function renderLog(sessionName: string, items: readonly LogItem[]): string {
  return encodeLog(sessionName, items).toString();
}

function renderItem({ id, ts, label, source, parts }: LogItem): string {
  const from = source === "main" ? "" : ` · _${oneLine(source).replace(/[^\p{L}\p{N} :._-]/gu, "-")}_`;
  let text = `${ITEM_START}[${id}] ${ts} · ${label}${from}\n`;
  for (const { role, text: words } of parts) {
    if (role !== "text") text += `\n${CAPTIONS[role]}\n`;
    // A lone CR ends a line in Markdown too, so what follows it needs the prefix as well.
    text += `\n> ${words.includes("\r") ? words.replace(/\r\n?|\n/g, "$&> ") : words.replaceAll("\n", "\n> ")}\n`;
  }
  return text;
}

/** Zero for a LOG with no checksum line. */
export function logVersionOf(text: string): number {
  return Number(SEAL.exec(text)?.[2] ?? 0);
}

/** `unsealed` is a LOG of the Python skill, or one that lost its checksum line. */
export function sealOf(text: string): "intact" | "broken" | "unsealed" {
  const [, line, , checksum] = SEAL.exec(text) ?? [];
  if (!line) return "unsealed";
  return hashText(text.replace(line, "")) === checksum ? "intact" : "broken";
}

/** Reads back exactly what `renderLog` was given. Lines that someone added outside the quotes are passed over. */
export function parseLog(file: string): LogItem[] {
  return itemBlocks(file).flatMap(readBlock);
}

/** As `parseLog`, for a few items of a long LOG. */
export function findLoggedItems(file: string, ids: ReadonlySet<string>): LogItem[] {
  return itemBlocks(file)
    .filter((block) => ids.has(block.slice(1, block.indexOf("]"))))
    .flatMap(readBlock);
}

/** The text of each item whose kind only another release knows, by its id. */
export function unknownBlocks(file: string): [string, string][] {
  return itemBlocks(file).flatMap((block): [string, string][] => {
    const [, prefix, number] = TYPES.has(block.charAt(1)) ? [] : (HEADING.exec(`### ${block}`) ?? []);
    return prefix && number ? [[prefix + number, block]] : [];
  });
}

/** The text of each item, from the `[` of its id. */
function itemBlocks(file: string): string[] {
  const text = lineBreakOf(file) === "\r\n" ? file.replaceAll("\r\n", "\n") : file;
  return text.split(ITEM_START).slice(1);
}

function readBlock(block: string): LogItem | [] {
  const [heading = "", ...lines] = block.split("\n");
  return readHeading(`### ${heading}`, readParts(lines)) ?? [];
}

function readParts(lines: readonly string[]): ItemPart[] {
  const parts: { role: ItemPart["role"]; text: string }[] = [];
  let role: ItemPart["role"] = "text";
  let open: (typeof parts)[number] | undefined;
  for (const line of lines) {
    if (!line.startsWith(">")) {
      role = ROLES.get(line) ?? role;
      open = undefined;
      continue;
    }
    const words = line.slice(line[1] === " " ? 2 : 1).replaceAll("\r> ", "\r");
    if (open) open.text += `\n${words}`;
    else parts.push((open = { role, text: words }));
    role = "text";
  }
  return parts;
}

/** The item that a heading line starts, as far as the line tells. Undefined for any other line. */
export function readHeading(line: string, parts: readonly ItemPart[]): LogItem | undefined {
  const [start, prefix = "", number = "", ts = ""] = HEADING.exec(line) ?? [];
  const type = TYPES.get(prefix);
  if (!start || !type) return undefined;
  const rest = line.slice(start.length).trimEnd();
  const sourceAt = rest.endsWith("_") ? rest.indexOf(" · _") : -1;
  const label = sourceAt < 0 ? rest : rest.slice(0, sourceAt);
  const retracted = marksRetraction(label);
  return {
    id: prefix + number,
    type,
    ts,
    gate: isGatedType(type) && !retracted,
    label,
    source: sourceAt < 0 ? "main" : rest.slice(sourceAt + " · _".length, -1),
    parts,
    ...(retracted && { retracted }),
    ...(label === TEXT_LOST && { partial: true }),
    ...(marksCompaction(label) && { compaction: true }),
    ...(type === "run" && { run: runIn(label) }),
  };
}
