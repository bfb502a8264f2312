/** A task that never overlaps itself: all the requests that arrive during a run fold into one more run. */
export class FoldedTask {
  private current: Promise<void> | undefined;
  private rerun: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private disposed = false;

  constructor(
    private readonly task: () => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Settles after a run that began no earlier than this call. Never rejects. */
  run(): Promise<void> {
    if (this.disposed) return Promise.resolve();
    if (this.rerun) return this.rerun;
    if (this.current) {
      this.rerun = this.current.then(() => {
        this.rerun = undefined;
        return this.run();
      });
      return this.rerun;
    }
    clearTimeout(this.timer);
    this.timer = undefined;
    this.current = this.task()
      .catch(this.onError)
      .finally(() => (this.current = undefined));
    return this.current;
  }

  /** Runs after a delay that later requests do not extend, so a steady stream of changes cannot starve the task. */
  schedule(delayMs: number): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.run();
    }, delayMs);
  }

  /** Settles when every run requested so far has ended. */
  async settled(): Promise<void> {
    await (this.timer ? this.run() : (this.rerun ?? this.current));
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }
}
