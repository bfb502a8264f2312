import { cleanStrings, cleanText } from "../../secrets/clean-text";
import type { Commit, Edit, EntryContent, Task, TestRun } from "../session";
import { commitsMadeBy, type ShellCall, testRunOf } from "../work/shell-calls";
import type { Keyed, RecordedContent, RecordedEntry, Recording, SessionFacts, Stamp, TaskChange } from "./recording";
import { addSample, NO_TOKENS } from "./token-history";

export const MAIN_SOURCE = "main";

const NOTHING_YET: Recording = {
  entries: [],
  edits: [],
  testRuns: [],
  commits: [],
  tokens: NO_TOKENS,
  facts: {},
  clock: new Date(0).toISOString(),
  active: false,
};

/**
 * Where a reader puts what it finds. It redacts all text and makes it well formed. Recording under a key again replaces
 * the content and keeps the first place and time, so repeated records do no harm and a plan can get its verdict later.
 */
export class Recorder {
  readonly #entries: Map<string, RecordedEntry>;
  readonly #edits: Map<string, Keyed<Edit>>;
  readonly #testRuns: Map<string, Keyed<TestRun>>;
  readonly #commits: Map<string, Keyed<Commit>>;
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
    this.#testRuns = byKey(saved.testRuns);
    this.#commits = byKey(saved.commits);
    this.#tokens = saved.tokens;
    this.#facts = saved.facts;
    this.#clock = saved.clock;
    this.#active = saved.active;
  }

  /** Something said or decided. A direction or message that is blank is dropped. */
  entry(at: Stamp, content: Exclude<EntryContent, { kind: "tasks" }>): void {
    if ((content.kind === "direction" || content.kind === "message") && !content.text.trim()) return;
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

  /** A shell command that ran to its end. Test runs and commits are recognised; the rest is dropped. */
  shellCall(at: Stamp, call: ShellCall): void {
    this.activity();
    const ts = this.#time(at.ts);
    const run = testRunOf(call);
    if (run) this.#testRuns.set(at.key, { key: at.key, command: cleanText(run.command), passed: run.passed, ts });
    for (const [index, commit] of commitsMadeBy(call).entries()) {
      const key = `${at.key} ${index}`;
      this.#commits.set(key, { ...cleanStrings(commit), key, ts });
    }
  }

  /** The tokens in the context at a reply. */
  tokens(ts: string | undefined, tokens: number): void {
    if (this.#retracting || tokens <= 0 || tokens === this.#tokens.latest?.tokens) return;
    this.#tokens = addSample(this.#tokens, { ts: this.#time(ts), tokens });
  }

  /** Later facts replace earlier ones, and a title given here wins over the outline's. */
  describe({ title, branch, window }: SessionFacts): void {
    this.#facts = {
      title: title ? cleanText(title) : this.#facts.title,
      branch: branch ? cleanText(branch) : this.#facts.branch,
      window: window ?? this.#facts.window,
    };
  }

  /** The agent did something. Activity with no word from the user means that the format is newer than the reader. */
  activity(): void {
    this.#active = true;
  }

  /** The entry under a key, as it was stored. */
  recorded(key: string): RecordedEntry | undefined {
    return this.#entries.get(key);
  }

  /** Marks entries as rewound. Edits, test runs and commits happened all the same, and stay. */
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
      testRuns: [...this.#testRuns.values()],
      commits: [...this.#commits.values()],
      tokens: this.#tokens,
      facts: this.#facts,
      clock: this.#clock,
      active: this.#active,
    };
  }

  #put({ key, ts, turn, source }: Stamp, raw: RecordedContent): void {
    const content = cleanStrings(raw);
    if (raw.kind === "direction" || raw.kind === "answer" || raw.kind === "rejection") this.#statements++;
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
        workBefore: raw.kind === "plan" ? { edits: this.#edits.size, commits: this.#commits.size } : undefined,
      });
    } else if (!this.#retracting || earlier.retracted) {
      this.#entries.set(key, { ...earlier, content });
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
