import { dirname, join } from "node:path";
import { itemText, type LogItem } from "../../log/item";
import { readPublishedLog, readWorkingLog } from "../../log/log-store";
import { HandoffError, orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import { redact } from "../../secrets/redact";
import { loadHandoff, type LoadPorts } from "../gate/load-handoff";
import { showTurn } from "../memory/show";
import { chooseSession } from "../scope/choose-session";
import { readCurrentItems } from "./working-log";

const WIDEST_RANGE = 1000;

export interface LogItemsInput {
  readonly cwd: string;
  /** Such as `d3`, or `d3@1a2b3c4d` for one that was inherited. Every gated item when empty. */
  readonly ids: readonly string[];
  /** A handoff whose LOG is meant. It wins over `session`. */
  readonly handoffPath?: string;
  readonly session?: string;
}

export interface FoundItem extends Pick<LogItem, "id" | "type" | "ts" | "label" | "gate"> {
  readonly text: string;
}

/** An id as it was given, which may be as a handoff cites it: `[d3]`. */
export function bareId(given: string): string {
  return given.replace(/[[\]\s]/g, "");
}

function expandRange(id: string): string[] {
  const [, letter = "", first, last] = /^([a-z])(\d{1,9})[-–]\1?(\d{1,9})$/.exec(id) ?? [];
  const count = Number(last) - Number(first) + 1;
  return count > 0 && count <= WIDEST_RANGE
    ? Array.from({ length: count }, (_, index) => `${letter}${Number(first) + index}`)
    : [id];
}

/** LOG items by id, whole and redacted. Writes nothing into the project. Throws `unknown-items`. */
export async function readLogItems(ports: LoadPorts, input: LogItemsInput, work?: Work): Promise<FoundItem[]> {
  const ids = [...new Set(input.ids.map(bareId).flatMap(expandRange))];
  const logs = new Map<string | undefined, readonly LogItem[]>();
  const itemsOf = async (prefix: string | undefined): Promise<readonly LogItem[]> => {
    const items =
      logs.get(prefix) ?? (await (prefix ? publishedItems(ports, input, prefix) : ownItems(ports, input, work))) ?? [];
    logs.set(prefix, items);
    return items;
  };
  if (ids.length === 0)
    return (await itemsOf(undefined)).filter(({ gate }) => gate).map((item) => found(item.id, item));

  const items: FoundItem[] = [];
  for (const id of ids) {
    const [plain, prefix] = id.split("@");
    const logged = (await itemsOf(prefix)).find((candidate) => candidate.id === plain);
    const item =
      logged ??
      (prefix ? (await orNothing(showTurn(ports, { cwd: input.cwd, ref: id }), "unknown-ref"))?.item : undefined);
    if (item) items.push(found(id, item));
  }
  const unknown = ids.filter((id) => !items.some((item) => item.id === id));
  if (unknown.length > 0) throw new HandoffError({ code: "unknown-items", ids: unknown });
  return items;
}

function found(id: string, item: LogItem): FoundItem {
  const text =
    item.parts.length > 1 ? item.parts.map((part) => `(${part.role}) ${part.text}`).join("\n") : itemText(item);
  return { id, type: item.type, ts: item.ts, label: redact(item.label), gate: item.gate, text: redact(text) };
}

async function ownItems(ports: LoadPorts, input: LogItemsInput, work?: Work): Promise<readonly LogItem[] | undefined> {
  const { cwd, handoffPath: path } = input;
  if (path !== undefined) {
    const { log } = await loadHandoff(ports, { path });
    if (!log) throw new HandoffError({ code: "no-log", path });
    return log.items;
  }
  const { id, entries, transcripts } = await chooseSession(ports, { cwd, session: input.session }, work);
  const [transcript] = transcripts;
  if (transcript !== undefined && entries.length > 0)
    return (await readCurrentItems(ports, { transcript }, work)).items;
  return (await publishedItems(ports, input, id)) ?? (await readWorkingLog(ports, id))?.items;
}

async function publishedItems(
  ports: LoadPorts,
  { cwd, handoffPath }: LogItemsInput,
  session: string,
): Promise<readonly LogItem[] | undefined> {
  const projectRoot = await findProjectRoot(ports, handoffPath ? dirname(handoffPath) : cwd);
  const beside = handoffPath ?? join(projectRoot, ".claude", "HANDOFF.md");
  return (await readPublishedLog(ports, { handoffPath: beside, projectRoot, session }))?.items;
}
