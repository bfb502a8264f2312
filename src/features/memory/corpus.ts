import { resolve } from "node:path";
import type { LogItem } from "../../log/item";
import { sessionName, sessionPrefix } from "../../log/layout";
import { listStoredLogs, readSessionLog, type StoredLog } from "../../log/log-store";
import { logItemOf } from "../../log/stored-log";
import { editsByTurn } from "../../log/work-of";
import { attempt, type Failure, orNothing } from "../../platform/errors";
import { isInside } from "../../platform/paths";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import { cleanStrings } from "../../secrets/clean-text";
import type { SessionSummary } from "../../sessions/session";
import type { Ports } from "../ports";
import { findSessionRoot } from "../scope/scope";
import { pruneIndex, readPart, sessionsWith, writeParts } from "./index-store";
import { type Shard, shardOf } from "./shard";

const SHARDS_AT_ONCE = 16;

export type MemoryPorts = Pick<Ports, "files" | "environment" | "sessions" | "now">;

export interface CorpusScope {
  readonly cwd: string;
  /** Every project on this machine, and not only that of `cwd`. */
  readonly all?: boolean;
}

/** A transcript, or a LOG whose transcript is gone. */
export interface Source {
  /** As file names spell the session's id. */
  readonly name: string;
  /** Changes when the content does. */
  readonly stamp: string;
  /** For a working LOG, which may be of any project: its shard tells which. */
  readonly isUnplaced?: boolean;
  read(work: Work): Promise<{ readonly terms: Shard; readonly items: readonly LogItem[] }>;
}

/** The sessions that a search looks through. Each is indexed when it is first needed, and again when it has changed. */
export class Corpus {
  /** Why sessions were left out. */
  readonly problems: Failure[] = [];

  private constructor(
    private readonly ports: MemoryPorts,
    private readonly scope: CorpusScope,
    readonly root: string,
    readonly sources: readonly Source[],
  ) {}

  static async open(ports: MemoryPorts, scope: CorpusScope, work?: Work): Promise<Corpus> {
    const root = await findProjectRoot(ports, scope.cwd);
    const { inside, outside } = await ports.sessions.partition([root], { signal: work?.signal });
    const live = new Set([...inside, ...outside].map(({ id }) => sessionName(id)));
    const sources = [
      ...(await listStoredLogs(ports, root, (name) => !live.has(name))).map(logSource),
      ...(scope.all ? [...inside, ...outside] : inside).map((summary) => transcriptSource(ports, summary)),
    ];
    const forgotten = new Set(await sessionsWith(ports, "forgotten"));
    return new Corpus(
      ports,
      scope,
      root,
      sources.filter(({ name }) => !forgotten.has(name)),
    );
  }

  /** Hands over one shard at a time, so that memory holds only what the caller keeps. */
  async each(visit: (shard: Shard, source: Source) => void, work: Work = {}): Promise<void> {
    let indexed = 0;
    for (let start = 0; start < this.sources.length; start += SHARDS_AT_ONCE) {
      const batch = this.sources.slice(start, start + SHARDS_AT_ONCE);
      const stored = await Promise.all(batch.map(({ name, stamp }) => readPart(this.ports, name, "terms", stamp)));
      for (const [offset, source] of batch.entries()) {
        work.signal?.throwIfAborted();
        if (!stored[offset]) work.onProgress?.((start + offset) / this.sources.length);
        if (!stored[offset] && indexed++ === 0) await orNothing(pruneIndex(this.ports));
        const shard = stored[offset] ?? (await this.#index(source, work))?.terms;
        if (shard && this.holds(source, shard)) visit(shard, source);
      }
    }
  }

  holds({ isUnplaced }: Source, { root }: Shard): boolean {
    return this.scope.all === true || !isUnplaced || isInside(this.root, root);
  }

  /** Undefined for a session that cannot be read, or turns out to be another project's. */
  async read(source: Source, work: Work = {}): Promise<Awaited<ReturnType<Source["read"]>> | undefined> {
    const terms = await readPart(this.ports, source.name, "terms", source.stamp);
    const items = terms && (await readPart(this.ports, source.name, "items", source.stamp));
    const parts = terms && items ? { terms, items } : await this.#index(source, work);
    return parts && this.holds(source, parts.terms) ? parts : undefined;
  }

  /** As a handoff cites the item. */
  refOf({ name }: Source, id: string): string {
    return `${id}@${sessionPrefix(
      name,
      this.sources.map((other) => other.name),
    )}`;
  }

  async #index(source: Source, { signal }: Work): Promise<Awaited<ReturnType<Source["read"]>> | undefined> {
    const { value, failure } = await attempt(source.read({ signal }));
    if (failure && failure.code !== "empty-transcript") this.problems.push(failure);
    if (value) await writeParts(this.ports, source.stamp, value);
    return value;
  }
}

/** Indexes what is new in a project, and returns why sessions were left out. */
export async function updateIndex(ports: MemoryPorts, cwd: string, work?: Work): Promise<Failure[]> {
  const corpus = await Corpus.open(ports, { cwd }, work);
  await corpus.each(() => undefined, work);
  return corpus.problems;
}

function transcriptSource(ports: MemoryPorts, { id, path, bytes, updated }: SessionSummary): Source {
  return {
    name: sessionName(id),
    stamp: `${path} ${bytes} ${updated}`,
    async read(work) {
      const session = await ports.sessions.read(path, work);
      const { roots } = await findSessionRoot(ports, session, ports.environment.stateFolder);
      const numbered = (await readSessionLog(ports, session, roots)).items;
      const facts = { session: id, agent: session.agent, root: await findProjectRoot(ports, session.cwd || path) };
      const items = numbered.map(logItemOf);
      return { items, terms: shardOf(facts, items, editsByTurn(numbered, session.edits)) };
    },
  };
}

function logSource(log: StoredLog): Source {
  return {
    name: log.name,
    stamp: log.stamp,
    isUnplaced: log.root === undefined,
    async read() {
      const { manifest, items: stored } = await log.read();
      const { agent, cwd = "", scope, work } = manifest;
      const root = log.root ?? scope?.project_root ?? cwd;
      const edits = Object.entries(work?.edits_by_turn ?? {}).map(
        ([id, paths]) => [id, paths.map((path) => resolve(root, path))] as const,
      );
      // The Python skill's LOGs were never redacted.
      const items = cleanStrings(stored);
      return { items, terms: shardOf({ session: log.name, agent, root }, items, Object.fromEntries(edits)) };
    },
  };
}
