import { dirname } from "node:path";
import type { HandoffFormat } from "../../handoff/handoff";
import { keepLastPrd } from "../../handoff/store";
import { orNothing } from "../../platform/errors";
import { isHandoffPath } from "../../project/handoff-names";
import { findProjectRoot } from "../../project/root";
import type { Session } from "../../sessions/session";
import { readLedger } from "../batons/ledger";
import { check, type CheckedFile } from "../gate/check";
import { type Finding, misleads } from "../gate/finding";
import type { Ports } from "../ports";
import type { GatedTurn } from "./state";

/** An agent that cannot mend a handoff in this many tries should hand the problem to the user. */
export const MOST_BLOCKS = 3;

type ReviewPorts = Pick<Ports, "files" | "environment" | "git" | "sessions" | "now">;

export interface ReviewInput {
  readonly transcript: string;
  /** The turn goes on because a Stop hook blocked it. */
  readonly continued: boolean;
  readonly earlier?: GatedTurn;
}

export interface Review {
  /** Absent when the agent wrote no handoff in this turn. */
  readonly turn?: GatedTurn;
  /** What to block the agent with. Empty when it may stop. */
  readonly failing: readonly CheckedFile[];
}

/** Runs the gate on the handoffs that the agent itself wrote in the turn that is ending. */
export async function reviewTurn(ports: ReviewPorts, { transcript, continued, earlier }: ReviewInput): Promise<Review> {
  const session = await ports.sessions.read(transcript);
  // Some agents record a block's reason as a prompt, which must not start the count again.
  const started = continued && earlier ? earlier.started : turnStart(session);
  const paths = await writtenSince(ports, session, started);
  if (paths.length === 0) return { failing: [] };

  const blocks = earlier?.started === started ? earlier.blocks : 0;
  if (blocks >= MOST_BLOCKS) return { turn: { started, blocks }, failing: [] };
  const { files } = await check(ports, { paths });
  // A warning may be wrong, so it holds the agent back only once. A free-form handoff is its author's business.
  const holdsBack = (finding: Finding, format: HandoffFormat): boolean =>
    format === "freeform"
      ? finding.code === "handoff-replaced"
      : finding.severity === "error" || (blocks === 0 && misleads(finding));
  const failing = files
    .map((file) => ({ ...file, findings: file.findings.filter((finding) => holdsBack(finding, file.format)) }))
    .filter(({ findings }) => findings.length > 0);
  for (const { path } of files.filter(
    (file) => file.format === "prd" && !failing.some((other) => other.path === file.path),
  ))
    await orNothing(keepLastPrd(ports, await findProjectRoot(ports, dirname(path)), path));
  return { turn: { started, blocks: blocks + Number(failing.length > 0) }, failing };
}

/** Words given in the middle of a turn, or with an approval, start none. */
function turnStart({ entries }: Session): string {
  const opening = entries.findLast(
    (entry) =>
      entry.source === "main" &&
      (entry.kind === "command" || (entry.kind === "direction" && (entry.via === "prompt" || entry.via === "command"))),
  );
  return opening?.ts ?? new Date(0).toISOString();
}

/** With an editing tool, or by running a save. */
async function writtenSince(ports: ReviewPorts, session: Session, started: string): Promise<string[]> {
  const inTurn = (time: string): boolean => Date.parse(time) >= Date.parse(started);
  const edited = session.edits.filter(({ path, ts }) => inTurn(ts) && isHandoffPath(path)).map(({ path }) => path);
  const saved = (await readLedger(ports)).batons
    .filter((baton) => baton.by_agent && baton.from_session_id === session.id && inTurn(baton.created_at))
    .flatMap((baton) => baton.handoff_path ?? []);
  const paths = [...new Set([...edited, ...saved])];
  const present = await Promise.all(paths.map((path) => ports.files.stat(path)));
  return paths.filter((_, index) => present[index]?.kind === "file");
}
