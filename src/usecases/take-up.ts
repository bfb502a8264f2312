import { dirname } from "node:path";
import type { Failure } from "../core/errors";
import { attempt } from "./attempt";
import type { StorePorts } from "./baton-store/store";
import { acceptBatonsFor } from "./batons";
import { findProjectRoot } from "./project-root";
import { recordResume, type ResumeRecord } from "./resume/resumed";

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
