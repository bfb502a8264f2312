import { isDeepStrictEqual } from "node:util";

interface Entry<Value> {
  value?: Value;
  /** What the value was read for. Absent once it is out of date. */
  stamp?: string;
}

/**
 * Details that are too slow for the first paint. Asking for one returns what is known and queues a read if that is
 * out of date, so rows never flicker and nothing is read for a row that nobody sees. Reads run one at a time.
 */
export class Lookups<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private readonly queued = new Set<string>();
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly read: (key: string) => Promise<Value | undefined>,
    private readonly onChange: () => void,
  ) {}

  /** A `stamp` that differs from the last one also counts as out of date. */
  get(key: string, stamp: string = ""): Value | undefined {
    const entry = this.entries.get(key) ?? {};
    this.entries.set(key, entry);
    if (entry.stamp !== stamp && !this.queued.has(key)) {
      this.queued.add(key);
      this.queue = this.queue.then(() => this.update(key, entry));
    }
    entry.stamp = stamp;
    return entry.value;
  }

  invalidate(isAffected: (key: string) => boolean = () => true): void {
    for (const [key, entry] of this.entries) if (isAffected(key)) entry.stamp = undefined;
  }

  private async update(key: string, entry: Entry<Value>): Promise<void> {
    this.queued.delete(key);
    const value = await this.read(key);
    if (isDeepStrictEqual(value, entry.value)) return;
    entry.value = value;
    this.onChange();
  }
}
