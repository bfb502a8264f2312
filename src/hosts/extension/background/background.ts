import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { HandoffError } from "../../../platform/errors";
import type { Work } from "../../../platform/work";
import type { JobInput, JobName, JobResult } from "./jobs";
import type { FromWorker, PortOptions, ToWorker, WorkerData } from "./messages";

interface PendingJob {
  readonly work: Work;
  readonly resolve: (result: unknown) => void;
  readonly reject: (reason: unknown) => void;
}

/** Runs use cases in a worker thread, so that the extension host stays free. The thread starts with the first job. */
export class Background {
  private worker: Worker | undefined;
  private readonly pending = new Map<number, PendingJob>();
  private lastId = 0;
  private readonly shutdown = new AbortController();
  /** A thread that starts sooner takes the processor from the activation, which holds up other extensions. */
  private readonly afterActivation = setImmediate();

  constructor(
    private readonly script: string,
    private options: PortOptions,
    private readonly translations: WorkerData["translations"],
  ) {}

  /** A cancelled job rejects with the signal's reason, unless it had already begun to write: then it finishes. */
  async run<Name extends JobName>(job: Name, input: JobInput<Name>, work: Work = {}): Promise<JobResult<Name>> {
    await this.afterActivation;
    this.shutdown.signal.throwIfAborted();
    work.signal?.throwIfAborted();
    const id = ++this.lastId;
    const cancel = (): void => this.send({ kind: "cancel", id });
    work.signal?.addEventListener("abort", cancel);
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        this.pending.set(id, { work, resolve, reject });
        this.worker ??= this.start();
        this.send({ kind: "run", id, job, input });
      })) as JobResult<Name>;
    } finally {
      this.pending.delete(id);
      work.signal?.removeEventListener("abort", cancel);
    }
  }

  /** Jobs that are already running keep the ports that they started with. */
  configure(options: PortOptions): void {
    this.options = options;
    this.send({ kind: "configure", options });
  }

  dispose(): void {
    this.shutdown.abort();
    this.rejectAll(this.shutdown.signal.reason);
    void this.worker?.terminate();
  }

  private send(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private start(): Worker {
    const workerData: WorkerData = { options: this.options, translations: this.translations };
    const worker = new Worker(this.script, { workerData });
    let cause = new Error("The worker thread stopped.");
    worker.on("message", (message: FromWorker) => this.receive(message));
    worker.on("error", (error) => (cause = error));
    worker.on("exit", () => {
      this.worker = undefined;
      this.rejectAll(cause);
    });
    return worker;
  }

  private receive(message: FromWorker): void {
    const job = this.pending.get(message.id);
    if (!job) return;
    if (message.kind === "progress") job.work.onProgress?.(message.fraction);
    else if (message.kind === "done") job.resolve(message.result);
    else if (job.work.signal?.aborted) job.reject(job.work.signal.reason);
    else job.reject(message.kind === "failed" ? new HandoffError(message.failure) : message.error);
  }

  private rejectAll(reason: unknown): void {
    for (const job of this.pending.values()) job.reject(reason);
  }
}
