// Save and Resume in one step, for going on in another agent.
import { orNothing } from "../platform/errors";
import type { Work } from "../platform/work";
import type { SessionSummary } from "../sessions/session";
import type { ExtractPorts } from "./extract/extract";
import { countUnsaved } from "./meter/unsaved";
import type { Ports } from "./ports";
import { resume, type Resumption } from "./resume/resume";
import { writeBriefing } from "./resume/write-briefing";
import { save, type SaveOutcome, type SaveRequest } from "./save-session";
import type { SaveQuestion } from "./save/destination";
import { chooseSession, type ChosenSession } from "./scope/choose-session";

export type Continuation =
  | { readonly kind: "question"; readonly question: SaveQuestion }
  | ({ readonly kind: "ready"; readonly saved: SaveOutcome; readonly briefingPath: string } & Pick<
      Resumption,
      "path" | "projectRoot" | "briefing"
    >);

/**
 * Saves a session and writes the briefing for its successor. It takes the suggested place, and archives a PRD that is
 * there. It asks only what has no safe answer, and which session is meant where several are at work.
 */
export async function prepareContinuation(
  ports: ExtractPorts & Pick<Ports, "handoffs">,
  request: SaveRequest,
  work?: Work,
): Promise<Continuation> {
  const chosen = await chooseSession(ports, request, work);
  const sessions = request.mayAsk ? await candidates(ports, chosen, work) : [];
  if (sessions.length > 1) return { kind: "question", question: { code: "session", sessions } };

  const saved = await save(ports, { ...request, chosen, yes: true, anyway: true }, work);
  const { result, root } = saved;
  if (result.kind === "question") return result;
  // A checkpoint would replace a file that is no checkpoint, so the session is saved as a PRD.
  if (result.kind !== "saved")
    return prepareContinuation(ports, { ...request, chosen, mayAsk: false, format: "prd" }, work);
  const resumption = await resume(
    ports,
    { cwd: root, path: "handoffPath" in result ? result.handoffPath : result.handoff_path },
    work,
  );
  const { path, projectRoot, briefing } = resumption;
  return { kind: "ready", saved, path, projectRoot, briefing, briefingPath: await writeBriefing(ports, resumption) };
}

/** The newest session, and the others at work that have unsaved words. One that was just handed over has none. */
async function candidates(ports: ExtractPorts, chosen: ChosenSession, work?: Work): Promise<SessionSummary[]> {
  const active = chosen.choice.activeSessions ?? [];
  const isOpen = await Promise.all(
    active.map(async ({ id, path }) => id === chosen.id || (await orNothing(countUnsaved(ports, path, work))) !== 0),
  );
  return active.filter((_, index) => isOpen[index]);
}
