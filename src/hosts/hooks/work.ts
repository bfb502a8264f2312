// The hooks that have something to do. Its own bundle, which `main` loads only then.
import { spawn } from "node:child_process";
import { dialectOf, runningAgents } from "../../agents";
import type { HookReply } from "../../agents/dialect";
import { placeOf } from "../../features/batons/store";
import { updateWorkingLog } from "../../features/extract/working-log";
import type { HookEvent } from "../../features/hooks/event";
import { pruneSessionNotes, readSessionNotes } from "../../features/hooks/notes";
import { gatherRestoration } from "../../features/hooks/restore";
import { restoredContext } from "../../features/hooks/restored-context";
import { reviewTurn } from "../../features/hooks/review-turn";
import { startContext } from "../../features/hooks/start-context";
import type { SessionNote } from "../../features/hooks/state";
import { reopenUnheardBatons } from "../../features/hooks/unheard-batons";
import { heldNothing, welcomeSession } from "../../features/hooks/welcome";
import type { Ports } from "../../features/ports";
import { createPorts } from "../machine/ports";
import { blockReason } from "./block-reason";
import { logFailure } from "./failures";
import { writeSessionNote } from "./notes";

export { logFailure };

/** An agent that is exiting waits as little as 1.5 s, so a transcript over this size is read after it has gone. */
const PROMPT_EXIT_BYTES = 16 * 2 ** 20;
const DETACHED = "--detached";

/** How the hook was called, for calling it again. */
export interface HookCall {
  readonly args: readonly string[];
  readonly input: string;
}

export async function work(event: HookEvent, note: SessionNote, call: HookCall): Promise<HookReply | undefined> {
  const ports = createPorts({ variables: process.env });
  if (event.kind === "start" && event.cause !== "compact") return welcome(ports, event, note);
  if (event.kind === "end" && note.baton !== undefined && !note.prompted)
    await reopenUnheardBatons(ports, await placeOf(ports, note.cwd), await readSessionNotes(ports));

  const transcript = note.transcript ?? (await ports.sessions.find(event.sessionId))?.path;
  if (transcript === undefined) return undefined;
  try {
    if (event.kind === "stop") return await review(ports, event, note, transcript);
    if (event.kind === "start" || event.kind === "prompt") return await restore(ports, event, note, transcript);
    await keepLog(ports, event, transcript, call);
    return undefined;
  } catch (error) {
    if (heldNothing(error)) return undefined;
    throw error;
  }
}

function logProblems({ environment }: Ports, { agent, kind }: HookEvent, problems: readonly unknown[]): void {
  for (const problem of problems) logFailure(environment.stateFolder, { agent, event: kind }, problem);
}

async function welcome(ports: Ports, event: HookEvent, note: SessionNote): Promise<HookReply | undefined> {
  const running = (await runningAgents(ports)).map(({ sessionId }) => sessionId);
  const found = await welcomeSession(ports, { event, running });
  logProblems(ports, event, found.problems);
  if (found.claimed) writeSessionNote(ports.environment.stateFolder, { ...note, baton: found.claimed.id });
  const context = startContext(found, ports.now(), dialectOf(event.agent));
  return context === undefined ? undefined : { context };
}

async function restore(
  ports: Ports,
  event: HookEvent,
  note: SessionNote,
  transcript: string,
): Promise<HookReply | undefined> {
  const found = await gatherRestoration(ports, { transcript, cwd: note.cwd });
  logProblems(ports, event, found.problems);
  if (event.kind === "prompt") {
    if (found.compactedAt === note.restoredAt) return undefined;
    writeSessionNote(ports.environment.stateFolder, { ...note, restoredAt: found.compactedAt });
  }
  const context = restoredContext(found, dialectOf(event.agent));
  return context === undefined ? undefined : { context };
}

async function review(
  ports: Ports,
  event: HookEvent,
  note: SessionNote,
  transcript: string,
): Promise<HookReply | undefined> {
  const { turn, failing } = await reviewTurn(ports, { transcript, continued: event.continued, earlier: note.gate });
  // Before the reply: a block that could not be counted could go on for ever.
  writeSessionNote(ports.environment.stateFolder, { ...note, gate: turn });
  return turn && failing.length > 0 ? { block: blockReason(failing, turn.blocks, dialectOf(event.agent)) } : undefined;
}

async function keepLog(ports: Ports, event: HookEvent, transcript: string, call: HookCall): Promise<void> {
  const bytes = (await ports.files.stat(transcript))?.bytes ?? 0;
  if (event.kind === "end" && bytes > PROMPT_EXIT_BYTES && !call.args.includes(DETACHED)) {
    const args = [...process.argv.slice(1), DETACHED];
    const child = spawn(process.execPath, args, {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
    child.on("error", (error) => logProblems(ports, event, [error])).unref();
    child.stdin.on("error", () => undefined).end(call.input);
    return;
  }
  await updateWorkingLog(ports, { transcript });
  if (event.kind === "end") await pruneSessionNotes(ports);
}
