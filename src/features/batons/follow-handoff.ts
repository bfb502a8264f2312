import { readHandoffFile } from "../../handoff/store";
import { sessionName } from "../../log/layout";
import { orNothing } from "../../platform/errors";
import type { Ports } from "../ports";
import type { Baton } from "./baton";
import { abridgeNote, cleanNote, gistOf } from "./note";

/**
 * A save leaves its baton while the handoff is still a draft, so an open one takes its words from the file as it is now.
 * It keeps its own once the file is unreadable or another session's.
 */
export async function followHandoff(ports: Pick<Ports, "files">, baton: Baton): Promise<Baton> {
  const { handoff_path: path, from_session_id: session } = baton;
  if (!baton.from_save || baton.state !== "open" || path === null || session === null) return baton;
  const handoff = (await orNothing(readHandoffFile(ports, baton.project_root, path)))?.handoff;
  if (handoff?.header.session !== sessionName(session)) return baton;
  const { summary, nextSteps } = gistOf(handoff);
  return {
    ...baton,
    ...abridgeNote(cleanNote({ ...baton, summary: summary || baton.summary, next_steps: nextSteps })),
  };
}
