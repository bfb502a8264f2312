import { basename, join } from "node:path";
import { readHandoffFile } from "../../handoff/store";
import { sessionName } from "../../log/layout";
import { readSavedManifests } from "../../log/log-store";
import type { Manifest } from "../../log/manifest";
import type { StatePorts } from "../../log/session-state";
import { countUnlisted } from "../../log/update";
import { orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { readLastSaveIn } from "../save/last-save";
import { findSessionRoot } from "../scope/scope";

/** How many of a session's directions, answers and rejections are in no handoff. A LOG alone is no save. */
export async function unsavedDirections(ports: StatePorts, session: Session): Promise<number> {
  const { roots } = await findSessionRoot(ports, session, ports.environment.stateFolder);
  const counts = (await readSavedManifests(ports, session.id, roots)).map(
    async ({ root, manifest }) => countUnlisted(session, manifest) + (await countOnlyLogged(ports, root, manifest)),
  );
  return counts.length > 0 ? Math.min(...(await Promise.all(counts))) : countUnlisted(session, undefined);
}

/** Side tasks, checkpoints and `extract` publish the LOG too, and put its items into no PRD. */
async function countOnlyLogged(ports: StatePorts, root: string, { session, scope, items }: Manifest): Promise<number> {
  const lastSave = await readLastSaveIn(ports, root, session);
  if (lastSave && !lastSave.saved) return 0;
  const path = join(root, ".claude", basename(scope?.handoff_path ?? "HANDOFF.md"));
  const handoff = (await orNothing(readHandoffFile(ports, root, path)))?.handoff;
  const isOwn = handoff?.format === "prd" && sessionName(session).startsWith(handoff.header.session ?? "\0");
  const cited = isOwn ? handoff.citations.flatMap((citation) => (citation.session ? [] : citation.id)) : [];
  const saved = new Set([...(lastSave?.saved ?? []), ...cited]);
  return items.filter(({ id, gate }) => gate && !saved.has(id)).length;
}

export async function countUnsaved(
  ports: StatePorts & Pick<Ports, "sessions">,
  transcript: string,
  work?: Work,
): Promise<number> {
  return unsavedDirections(ports, await ports.sessions.read(transcript, work));
}
