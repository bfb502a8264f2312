import type { HandoffFormat } from "../../handoff/handoff";
import { locator } from "../../markdown/lines";
import type { Failure } from "../../platform/errors";
import type { Coverage, Finding } from "./finding";
import { runGate } from "./gate";
import { loadHandoff, type LoadPorts } from "./load-handoff";

/** Lines and columns count from 1. */
export type LocatedFinding = Finding & { readonly line: number; readonly column: number };

export interface CheckedFile {
  readonly path: string;
  readonly format: HandoffFormat;
  /** Their arguments quote the handoff, secrets included: show them only through `describeFinding`. */
  readonly findings: readonly LocatedFinding[];
  readonly coverage: Coverage;
}

export interface CheckResult {
  readonly files: readonly CheckedFile[];
}

/** Runs the gate on files, given by absolute paths. Throws for one that cannot be read. */
export async function check(ports: LoadPorts, { paths }: { readonly paths: readonly string[] }): Promise<CheckResult> {
  const files: CheckedFile[] = [];
  for (const path of new Set(paths)) {
    const { handoff, context } = await loadHandoff(ports, { path });
    const { findings, coverage } = runGate(handoff, context);
    const locate = locator(handoff.text);
    const located = findings.map((finding) => ({ ...finding, ...locate(finding.span.start) }));
    files.push({ path, format: handoff.format, findings: located, coverage });
  }
  return { files };
}

/** A handoff that is past a limit, or cannot be read. */
export interface RefusedFile {
  readonly path: string;
  readonly failure: Failure;
}
