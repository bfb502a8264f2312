import { turnsOf } from "../../log/conversation/turns";
import type { LogItem } from "../../log/item";
import { sessionName, SHORTEST_PREFIX } from "../../log/layout";
import { readHeading, renderLog } from "../../log/log-file";
import { removeWorkingCopy } from "../../log/log-store";
import { HandoffError } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { clearCache } from "../../sessions/cache";
import type { AgentId } from "../../sessions/session";
import { Corpus, type CorpusScope, type MemoryPorts } from "./corpus";
import { sessionsWith, setForgotten } from "./index-store";

export interface ShownTurn {
  readonly ref: string;
  readonly session: string;
  readonly agent: AgentId;
  readonly item: LogItem;
  /** The statement of the user that opens the item's turn, and all up to the next. */
  readonly turn: readonly LogItem[];
  /** The whole session. */
  readonly log: readonly LogItem[];
}

/** The turn of a ref such as `d3@1a2b3c4d`, from the project or else from any other. Throws `unknown-ref`. */
export async function showTurn(
  ports: MemoryPorts,
  { cwd, ref: given }: Pick<CorpusScope, "cwd"> & { readonly ref: string },
  work?: Work,
): Promise<ShownTurn> {
  const ref = given.replace(/[[\]\s]/g, "");
  const [id, prefix = ""] = ref.split("@");
  for (const all of prefix.length >= SHORTEST_PREFIX ? [false, true] : []) {
    const corpus = await Corpus.open(ports, { cwd, all }, work);
    // A later session may have come to share the prefix. Some agents' ids begin with the time, so the first is the oldest.
    const sources = corpus.sources.filter(({ name }) => name.startsWith(prefix));
    for (const source of sources.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const parts = await corpus.read(source, work);
      const item = parts?.items.find((candidate) => candidate.id === id);
      if (!parts || !item) continue;
      const turns = turnsOf(parts.items).map(({ statement, following }) => [
        ...(statement ? [statement] : []),
        ...following,
      ]);
      const turn = turns.find((items) => items.includes(item)) ?? [item];
      return { ref, session: parts.terms.session, agent: parts.terms.agent, item, turn, log: parts.items };
    }
  }
  throw new HandoffError({ code: "unknown-ref", ref });
}

/** The whole LOG of a ref's session, and the line of the ref's item in it, from 0. */
export async function logAtRef(
  ports: MemoryPorts,
  input: Parameters<typeof showTurn>[1],
): Promise<{ readonly name: string; readonly text: string; readonly line: number }> {
  const { session, log, item } = await showTurn(ports, input);
  const text = renderLog(sessionName(session), log);
  const line = text.split("\n").findIndex((one) => readHeading(one, [])?.id === item.id);
  return { name: `LOG-${sessionName(session)}.md`, text, line: Math.max(0, line) };
}

export interface ForgetInput extends Pick<CorpusScope, "cwd"> {
  /** An id, the start of one, or a ref. */
  readonly session: string;
  readonly undo?: boolean;
}

/**
 * Removes what the state folder has of a session's words, and keeps the session out of the index from now on. Its
 * transcript and the files in the project stay. Returns its whole name. Throws `unknown-session`.
 */
export async function forgetSession(ports: MemoryPorts, { cwd, session, undo = false }: ForgetInput): Promise<string> {
  const prefix = session.split("@").at(-1) ?? "";
  const { sources } = await Corpus.open(ports, { cwd, all: true });
  const stored = [...(await sessionsWith(ports, "items")), ...(await sessionsWith(ports, "forgotten"))];
  const names = [...new Set([...sources.map(({ name }) => name), ...stored])].filter((one) => one.startsWith(prefix));
  const name =
    names.find((one) => one === prefix) ??
    (names.length === 1 && prefix.length >= SHORTEST_PREFIX ? names[0] : undefined);
  if (name === undefined) throw new HandoffError({ code: "unknown-session", id: session });
  await setForgotten(ports, name, !undo);
  if (!undo)
    await Promise.all([removeWorkingCopy(ports, name), clearCache(ports.files, ports.environment.stateFolder)]);
  return name;
}
