import type { Part, PartKind } from "../../agents/setup/part";
import type { AgentId } from "../../sessions/session";
import { BYTE_ORDER_MARK, inspectPart, partsOf, readConfig, withoutMark } from "./inspect";
import { readRecord, type SetupPorts, type SetupRecord } from "./record";
import { planRuntime, type Runtime } from "./runtime";

export interface SetupInput {
  readonly action: "install" | "uninstall";
  readonly agents: readonly AgentId[];
  readonly runtime: Runtime;
  /** The agents in which the user agreed to have their own /handoff skill replaced. */
  readonly replaceSkills?: readonly AgentId[];
}

/** A text is undefined where the file is absent. */
export interface SetupChange {
  readonly agent: AgentId;
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** Set when `before` holds something of someone else's that `after` does not. */
  readonly replacesForeign?: boolean;
}

export interface SetupPlan {
  readonly changes: readonly SetupChange[];
  /** What has Handoff's name but is not Handoff's, and stays as it is. */
  readonly kept: readonly { readonly agent: AgentId; readonly kind: PartKind; readonly path: string }[];
  /** The folder that gets a new or updated launcher and copy of Handoff, if any does. */
  readonly runtimeFolder?: string;
}

export function changesNothing(plan: SetupPlan): boolean {
  return plan.changes.length === 0 && plan.runtimeFolder === undefined;
}

/** What set-up or its removal would do. Writes nothing, and throws `broken-config` on any file that does not parse. */
export async function planSetup(ports: SetupPorts, input: SetupInput): Promise<SetupPlan> {
  const record = await readRecord(ports);
  const installing = input.action === "install";
  const changes = new Map<string, SetupChange>();
  const kept: SetupPlan["kept"][number][] = [];

  for (const agent of input.agents) {
    for (const part of partsOf(ports, agent)) {
      // Two parts may share a file.
      const earlier = changes.get(part.path);
      const before = earlier ? earlier.before : await readConfig(ports, part.path);
      const current = earlier ? earlier.after : before;
      const { state, kind, path } = await inspectPart(ports, agent, part, current);
      const replacesForeign =
        state === "foreign" && installing && kind === "skill" && input.replaceSkills?.includes(agent);
      if (state === "foreign" && !replacesForeign) {
        kept.push({ agent, kind, path });
      } else if (state !== (installing ? "installed" : "absent")) {
        const after = installing ? added(part, current) : removed(part, current, await originalOf(ports, record, part));
        changes.set(part.path, { agent, path: part.path, before, after, replacesForeign });
      }
    }
  }
  const copies = installing && (await planRuntime(ports, input.runtime, record)).writes.length > 0;
  return { changes: [...changes.values()], kept, ...(copies && { runtimeFolder: ports.environment.stateFolder }) };
}

function markOf(text: string | undefined): string {
  return text?.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
}

function added(part: Part, text: string | undefined): string {
  return (part.kind === "skill" ? "" : markOf(text)) + part.add(withoutMark(text));
}

function removed(part: Part, text: string | undefined, original: string | undefined): string | undefined {
  const rest = part.remove(withoutMark(text) ?? "", withoutMark(original));
  return rest === undefined ? undefined : markOf(part.kind === "skill" ? original : text) + rest;
}

async function originalOf(ports: SetupPorts, record: SetupRecord | undefined, part: Part): Promise<string | undefined> {
  const copy = record?.originals[part.path];
  return copy ? readConfig(ports, copy) : undefined;
}
