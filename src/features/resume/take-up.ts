import { dirname } from "node:path";
import type { Failure } from "../../platform/errors";
import { attempt } from "../../platform/errors";
import { findProjectRoot } from "../../project/root";
import { acceptBatonsFor } from "../batons/batons";
import type { StorePorts } from "../batons/store";
import { recordResume, type ResumeRecord } from "./resumed";

/**
 * Notes that an agent gets a handoff's briefing: its save inherits from that handoff, and no later session is offered
 * the baton. A failure is returned, as the briefing is good without this and a sandbox may forbid the state folder.
 */
export async function takeUpHandoff(ports: StorePorts, record: ResumeRecord): Promise<Failure | undefined> {
  const projectRoot = await findProjectRoot(ports, dirname(record.handoffPath));
  const recorded = await attempt(recordResume(ports, record));
  // Resume changes no file of the project, which a shared baton is.
  const accepted = await attempt(acceptBatonsFor(ports, { ...record, projectRoot, sharedToo: false }));
  return recorded.failure ?? accepted.failure;
}
