import { shorten } from "../../platform/text";
import { cleanStrings, cleanText } from "../../secrets/clean-text";
import type { EntryContent, FileUse, OpenCall, Task } from "../session";
import { type CheckRun, checksRunBy } from "../work/checks";
import { type GitStep, gitStepsOf, madeByTool, runOfStep } from "../work/git-steps";
import type { TimedStep } from "../work/history";
import type { ShellCall } from "../work/shell-call";
import { filesUsedBy } from "../work/shell-files";
import type { Keyed, RecordedContent, RecordedEntry, Recording, SessionFacts, Stamp, TaskChange } from "./recording";
import { addSample, NO_TOKENS } from "./token-history";

export const MAIN_SOURCE = "main";

const MOST_UNKNOWN_KINDS = 5;
const MOST_READS = 300;
const LONGEST_TARGET = 300;

const NOTHING_YET: Recording = {
  entries: [],
  edits: [],
  reads: [],
  steps: [],
  checksInTurn: [],
  tokens: NO_TOKENS,
  facts: {},
  unknownKinds: [],
  clock: new Date(0).toISOString(),
  active: false,
};

/**
 * Where a reader puts what it finds. It redacts all text and makes it well formed. Recording under a key again replaces
 * the content and keeps the first place and time, so repeated records do no harm and a plan can get its verdict later.
 */
export class Recorder {
  readonly #entries: Map<string, RecordedEntry>;
  readonly #edits: Map<string, Keyed<FileUse>>;
  /** The time of each file's last read, oldest first. */
  readonly #reads: Map<string, string>;
  readonly #steps: Map<string, TimedStep>;
  readonly #checksInTurn: Map<string, string>;
  #unfinished: OpenCall | undefined;
  readonly #unknownKinds: Set<string>;
  #tokens: Recording["tokens"];
  #facts: SessionFacts;
  #clock: string;
  #active: boolean;
  #retracting = false;
  #statements = 0;

  constructor(
    /** `MAIN_SOURCE`, or the companion that is being read. */
    readonly source: string,
    saved: Recording = NOTHING_YET,
  ) {
    this.#entries = byKey(saved.entries);
    this.#edits = byKey(saved.edits);
    this.#reads = new Map(saved.reads.map(({ path, ts }) => [path, ts]));
    this.#steps = byKey(saved.steps);
    this.#checksInTurn = new Map(saved.checksInTurn);
    this.#unknownKinds = new Set(saved.unknownKinds);
    this.#tokens = saved.tokens;
    this.#facts = saved.facts;
    this.#clock = saved.clock;
    this.#active = saved.active;
  }

  /** Something said or decided. A direction, message or summary that is blank is dropped. */
  entry(at: Stamp, content: Exclude<EntryContent, { kind: "tasks" }>): void {
    const needsText = content.kind === "direction" || content.kind === "message" || content.kind === "summary";
    if (needsText && !content.text.trim()) return;
    if (content.kind === "message") this.activity();
    this.#put(at, content);
  }

  /** The agent's whole task list. Tasks that it no longer holds count as deleted. */
  taskList(at: Stamp, tasks: readonly Task[]): void {
    this.#put(at, { kind: "task-list", tasks });
  }

  /** Creates or changes tasks by id. Fields left out stay as they were. */
  taskChanges(at: Stamp, changes: readonly TaskChange[]): void {
    this.#put(at, { kind: "task-changes", changes });
  }

  /** One successful edit of a project file. A relative path is taken from the session's folder. */
  edit(at: Stamp, path: string): void {
    this.activity();
    const clean = cleanText(path);
    // One call may edit several files. Most edit one, and their keys stay short.
    const first = this.#edits.get(at.key);
    const key = first && first.path !== clean ? `${at.key} ${clean}` : at.key;
    if (!this.#edits.has(key)) this.#edits.set(key, { key, path: clean, ts: this.#time(at.ts) });
  }

  /** One successful read of a project file. */
  read(at: Stamp, path: string): void {
    this.#reads.delete(path);
    this.#reads.set(path, this.#time(at.ts));
    if (this.#reads.size > MOST_READS) this.#reads.delete(this.#reads.keys().next().value ?? "");
  }

  /** A shell command that ran to its end. Its checks, its changes to the history and its files are kept. */
  shellCall(at: Stamp, call: ShellCall): void {
    this.activity();
    const { edited, read } = filesUsedBy(call);
    const checks = checksRunBy(call);
    const steps = gitStepsOf(call);
    for (const path of read) this.read(at, path);
    // A line that fails in its tests has written its files by then.
    if (call.succeeded !== false || checks.length > 0) for (const path of edited) this.edit(at, path);
    for (const [index, check] of checks.entries()) this.#recordCheck({ ...at, key: `${at.key} check ${index}` }, check);
    this.#recordSteps(at, steps);
  }

  /** The successful call of any other tool, which may have created an issue or the like. */
  toolResult(at: Stamp, tool: string, title: string, output: () => string): void {
    this.#recordSteps(at, madeByTool(tool, title, output));
  }

  /** The last call that has no result. It counts only if nothing was said after it. */
  unfinished({ tool, target, ts }: Omit<OpenCall, "ts"> & Pick<Stamp, "ts">): void {
    this.#unfinished = {
      tool: cleanText(tool),
      target: shorten(cleanText(target), LONGEST_TARGET),
      ts: ts ?? this.#clock,
    };
  }

  /** The tokens in the context at a reply. */
  tokens(ts: string | undefined, tokens: number): void {
    if (this.#retracting || tokens <= 0 || tokens === this.#tokens.latest?.tokens) return;
    this.#tokens = addSample(this.#tokens, { ts: this.#time(ts), tokens });
  }

  /** Later facts replace earlier ones, and a title given here wins over the outline's. */
  describe({ title, branch, window, version }: SessionFacts): void {
    this.#facts = {
      title: title ? cleanText(title) : this.#facts.title,
      branch: branch ? cleanText(branch) : this.#facts.branch,
      window: window ?? this.#facts.window,
      version: version && /^\d[\w.+-]{0,40}$/.test(version) ? version : this.#facts.version,
    };
  }

  /** The agent did something. Activity with no word from the user means that the format is newer than the reader. */
  activity(): void {
    this.#active = true;
  }

  /** A record that may hold words of the user, of a kind that the reader does not know. Save warns of it. */
  unknown(kind: string): void {
    if (this.#unknownKinds.size < MOST_UNKNOWN_KINDS)
      this.#unknownKinds.add(kind.replace(/[^\w. -]/g, "").slice(0, 60));
  }

  /** Takes back an entry that a later record showed to be a mistake of the reader's. */
  forget(key: string): void {
    this.#entries.delete(key);
  }

  /** The entry under a key, as it was stored. */
  recorded(key: string): RecordedEntry | undefined {
    return this.#entries.get(key);
  }

  /** Marks entries as rewound. Edits and runs happened all the same, and stay. */
  retract(isRewound: (entry: RecordedEntry) => boolean): void {
    for (const entry of this.#entries.values()) {
      if (isRewound(entry)) this.#entries.set(entry.key, { ...entry, retracted: true });
    }
  }

  /** Retracts the entry under `key` and all that were recorded after it. */
  retractFrom(key: string): void {
    let reached = false;
    this.retract((entry) => (reached ||= entry.key === key));
  }

  /** For the host: while set, each new entry is retracted from the start. */
  setRetracting(retracting: boolean): void {
    this.#retracting = retracting;
  }

  /** For the host: rises whenever the user's own words are recorded. */
  get statements(): number {
    return this.#statements;
  }

  /** For the host: all that was recorded so far. Later calls do not change it. */
  snapshot(): Recording {
    return {
      entries: [...this.#entries.values()],
      edits: [...this.#edits.values()],
      reads: [...this.#reads].map(([path, ts]) => ({ path: cleanText(path), ts })),
      steps: [...this.#steps.values()],
      checksInTurn: [...this.#checksInTurn],
      unfinished: this.#unfinished,
      tokens: this.#tokens,
      facts: this.#facts,
      unknownKinds: [...this.#unknownKinds],
      clock: this.#clock,
      active: this.#active,
    };
  }

  #put({ key, ts, turn, source }: Stamp, raw: RecordedContent): void {
    const content = cleanStrings(raw);
    if (raw.kind === "direction" || raw.kind === "answer" || raw.kind === "rejection") {
      this.#statements++;
      this.#checksInTurn.clear();
    }
    const earlier = this.#entries.get(key);
    if (!earlier) {
      const retracted = this.#retracting || undefined;
      this.#entries.set(key, {
        key,
        ts: this.#time(ts),
        turn,
        source: source && cleanText(source),
        retracted,
        content,
        workBefore: raw.kind === "plan" ? { edits: this.#edits.size, steps: this.#steps.size } : undefined,
      });
    } else if (!this.#retracting || earlier.retracted) {
      this.#entries.set(key, { ...earlier, content });
    }
  }

  #recordCheck(at: Stamp, { command, outcome, error }: CheckRun): void {
    const run = cleanStrings({ kind: "run", run: { kind: "check", outcome }, command, output: error } as const);
    const last = this.#entries.get(this.#checksInTurn.get(run.command) ?? "");
    const repeats =
      last?.content.kind === "run" && last.content.run.outcome === outcome && last.content.output === run.output;
    if (repeats && last.key !== at.key) this.#put(last, { ...run, repeated: this.#time(at.ts) });
    else {
      this.#put(at, run);
      this.#checksInTurn.set(run.command, at.key);
    }
  }

  #recordSteps(at: Stamp, steps: readonly GitStep[]): void {
    for (const [index, step] of steps.entries()) {
      const key = `${at.key} step ${index}`;
      this.#steps.set(key, { ...cleanStrings(step), key, ts: this.#time(at.ts) });
      const run = runOfStep(step);
      if (run) this.#put({ ...at, key }, run);
    }
  }

  #time(ts: string | undefined): string {
    return (this.#clock = ts ?? this.#clock);
  }
}

function byKey<T extends { readonly key: string }>(list: readonly T[]): Map<string, T> {
  const map = new Map<string, T>();
  for (const item of list) map.set(item.key, item);
  return map;
}
