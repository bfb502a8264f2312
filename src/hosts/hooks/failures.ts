import { failuresPath, type HookFailure, parseFailures } from "../../features/hooks/state";
import type { HandoffError } from "../../platform/errors";
import { oneLine, shorten } from "../../platform/text";
import { describeFailure } from "../../platform/wording";
import { redact } from "../../secrets/redact";
import { readIfPresent, replacePrivateFile } from "./notes";

const FAILURES_KEPT = 50;

/** Leaves a failure where `handoff doctor` shows it, or on standard error if even that fails. */
export function logFailure(stateFolder: string, hook: Pick<HookFailure, "agent" | "event">, error: unknown): void {
  const text = isHandoffError(error) ? describeFailure(error.failure) : String(error);
  const failure = { at: new Date().toISOString(), ...hook, reason: shorten(oneLine(redact(text)), 500) };
  try {
    const path = failuresPath(stateFolder);
    const failures = [...parseFailures(readIfPresent(path)), failure].slice(-FAILURES_KEPT);
    replacePrivateFile(path, failures.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  } catch {
    process.stderr.write(`handoff hook: ${failure.reason}\n`);
  }
}

/** By name, as the bundle of `main` has its own copy of the class. */
function isHandoffError(error: unknown): error is HandoffError {
  return error instanceof Error && error.name === "HandoffError";
}
