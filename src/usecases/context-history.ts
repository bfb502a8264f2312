import type { ContextUse } from "../core/session/session";
import type { Ports } from "./ports";
import type { Work } from "./ports/work";

/** How full a session's context was over time. Nothing when its transcript is not on this machine. */
export async function readContextHistory(
  { sessions }: Pick<Ports, "sessions">,
  sessionId: string,
  work?: Work,
): Promise<ContextUse | undefined> {
  const found = await sessions.find(sessionId);
  return found && (await sessions.read(found.path, work)).context;
}
