import { resolve } from "node:path";
import { HandoffError } from "../../platform/errors";
import type { Machine, SessionSource } from "../../sessions/source";

export type PartKind = "skill" | "hooks" | "mcp";

/** `outdated` is Handoff's but not as it would write it now; `foreign` is someone else's under the same name. */
export type PartState = "absent" | "installed" | "outdated" | "foreign";

/**
 * One thing that set-up adds to one file of an agent. A text is undefined when the file is absent.
 * Each method throws `broken-config` on a file that it does not understand.
 */
export interface Part {
  readonly kind: PartKind;
  readonly path: string;
  state(text: string | undefined): PartState;
  add(text: string | undefined): string;
  /** Takes out what `add` put in. `original` is the file before set-up; undefined as a result deletes the file. */
  remove(text: string, original: string | undefined): string | undefined;
}

/** An agent keeps its settings in the first of the folders where its reader looks. */
export function folderOf(reader: Pick<SessionSource, "configFolders">): (machine: Machine) => string {
  return (machine) => resolve(reader.configFolders(machine)[0] ?? machine.home);
}

export function refuse(path: string, reason: string): never {
  throw new HandoffError({ code: "broken-config", path, reason });
}
