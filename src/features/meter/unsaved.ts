import { readSavedManifests } from "../../log/log-store";
import type { StatePorts } from "../../log/session-state";
import { countUnlisted } from "../../log/update";
import type { Work } from "../../platform/work";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { findSessionRoot } from "../scope/scope";

/** How many of a session's directions, answers and rejections are in no published LOG. The working copy is no save. */
export async function unsavedDirections(ports: StatePorts, session: Session): Promise<number> {
  const { roots } = await findSessionRoot(ports, session, ports.environment.stateFolder);
  const counts = (await readSavedManifests(ports, session.id, roots)).map((manifest) =>
    countUnlisted(session, manifest),
  );
  return counts.length > 0 ? Math.min(...counts) : countUnlisted(session, undefined);
}

export async function countUnsaved(
  ports: StatePorts & Pick<Ports, "sessions">,
  transcript: string,
  work?: Work,
): Promise<number> {
  return unsavedDirections(ports, await ports.sessions.read(transcript, work));
}
