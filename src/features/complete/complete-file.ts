// Completion of a handoff on disk, as the command does it. The editor works on its open document instead.
import { AGENTS, findAgent } from "../../agents";
import type { Agent } from "../../agents/agent";
import { readTextToChange, writeHandoff } from "../../handoff/store";
import { HandoffError } from "../../platform/errors";
import { lineBreakOf, withLf } from "../../platform/text";
import { withProjectLock } from "../../project/archive";
import type { AgentId } from "../../sessions/session";
import { loadHandoff, type LoadPorts } from "../gate/load-handoff";
import { listHandoffs, type ListPorts } from "../list/list";
import { readGenerated } from "../save/last-save";
import { installedCompleters } from "./agent-model";
import type { CompletionInput } from "./complete";

export interface CompletionJob extends CompletionInput {
  readonly path: string;
  readonly root: string;
  /** The file as it was read. */
  readonly before: string;
  readonly agent: Agent;
}

/** Settles the handoff and the agent: by default the best candidate, and the agent of its session. Runs nothing. */
export async function prepareCompletion(
  ports: LoadPorts & ListPorts,
  given: { readonly cwd: string; readonly path?: string; readonly agent?: AgentId },
): Promise<CompletionJob> {
  const { cwd } = given;
  const path =
    given.path ?? (await listHandoffs(ports, { folders: [cwd] })).find(({ format }) => format === "prd")?.path;
  if (path === undefined) throw new HandoffError({ code: "no-handoff", cwd });
  const { projectRoot: root, context, log } = await loadHandoff(ports, { path });
  if (!log) throw new HandoffError({ code: "no-log", path });
  const before = (await readTextToChange(ports, root, path)) ?? "";

  const agent = findAgent(given.agent) ?? (await installedCompleters(ports.environment, log.manifest.agent))[0];
  const names = AGENTS.flatMap(({ name, headless }) => (headless ? name : []));
  if (!agent) throw new HandoffError({ code: "agent-failed", agent: names.join(" / "), cause: "missing" });
  return {
    path,
    root,
    before,
    agent,
    text: withLf(before),
    context,
    generated: await readGenerated(ports, root, log.manifest.session),
  };
}

/** Writes the proposal, and returns the archived draft. Throws `changed-meanwhile` rather than overwrite an edit. */
export function acceptCompletion(
  ports: LoadPorts,
  { root, path, before }: CompletionJob,
  text: string,
): Promise<string | undefined> {
  return withProjectLock(ports, root, async () => {
    if ((await readTextToChange(ports, root, path)) !== before)
      throw new HandoffError({ code: "changed-meanwhile", path });
    return writeHandoff(ports, root, path, text.replaceAll("\n", lineBreakOf(before)));
  });
}
