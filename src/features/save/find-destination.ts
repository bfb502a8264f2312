import { orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import { findProjectRoot } from "../../project/root";
import type { Settings } from "../../project/settings";
import { readSettings } from "../../project/settings";
import type { Session } from "../../sessions/session";
import type { Ports } from "../ports";
import { chooseSession, type SessionChoice } from "../scope/choose-session";
import { findSessionRoot, namedProject, type SessionRoot } from "../scope/scope";

type DestinationPorts = Pick<Ports, "files" | "environment" | "sessions">;

interface SaveRoot extends Pick<SessionRoot, "root" | "roots" | "cwd"> {
  readonly session?: Session;
}

/** The project that a save would write to, and in which format. */
export async function findDestination(
  ports: DestinationPorts,
  choice: SessionChoice,
  work?: Work,
): Promise<{ readonly root: string; readonly format: Settings["format"] }> {
  const { root } = await findSaveRoot(ports, choice, work);
  return { root, format: (await readSettings(ports, root)).format };
}

/** The project of the chosen session or, as a bridge checkpoint needs none, of a folder that has no session. */
export async function findSaveRoot(ports: DestinationPorts, choice: SessionChoice, work?: Work): Promise<SaveRoot> {
  const project = await namedProject(ports, choice);
  const session = await orNothing(chooseSession(ports, choice, work), "no-session");
  if (session) return { ...(await findSessionRoot(ports, session, choice.cwd, project)), session };
  const root = project ?? (await findProjectRoot(ports, choice.cwd));
  return { root, roots: [root], cwd: root };
}
