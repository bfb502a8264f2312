// The entry point of the worker thread, built to dist/worker.js.
import { config as configureTranslations } from "@vscode/l10n";
import { parentPort, workerData } from "node:worker_threads";
import type { Ports } from "../../../features/ports";
import { HandoffError, reasonOf } from "../../../platform/errors";
import type { Work } from "../../../platform/work";
import { createPorts } from "../../machine/ports";
import { type JobName, JOBS } from "./jobs";
import type { FromWorker, PortOptions, ToWorker, WorkerData } from "./messages";

const PROGRESS_STEP = 0.01;

const portsFor = (options: PortOptions): Ports => createPorts({ variables: process.env, ...options });
const send = (message: FromWorker): void => parentPort?.postMessage(message);

const start = workerData as WorkerData;
if (start.translations) configureTranslations({ contents: start.translations });

let ports = portsFor(start.options);
const running = new Map<number, AbortController>();

function progressOf(id: number): (fraction: number) => void {
  let sent = 0;
  return (fraction) => {
    if (fraction - sent < PROGRESS_STEP) return;
    sent = fraction;
    send({ kind: "progress", id, fraction });
  };
}

async function run(id: number, name: JobName, input: unknown): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  // `Background.run` has matched the input to the job.
  const job = JOBS[name] as (ports: Ports, input: unknown, work: Work) => unknown;
  try {
    const result = await job(ports, input, { signal: controller.signal, onProgress: progressOf(id) });
    send({ kind: "done", id, result });
  } catch (error) {
    if (error instanceof HandoffError) send({ kind: "failed", id, failure: error.failure });
    else send({ kind: "threw", id, error: error instanceof Error ? error : new Error(reasonOf(error)) });
  } finally {
    running.delete(id);
  }
}

parentPort?.on("message", (message: ToWorker) => {
  if (message.kind === "configure") ports = portsFor(message.options);
  else if (message.kind === "cancel") running.get(message.id)?.abort();
  else void run(message.id, message.job, message.input);
});
