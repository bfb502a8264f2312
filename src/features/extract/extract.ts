import { readSessionLog, type SessionLog } from "../../log/log-store";
import { withSessionLock } from "../../log/session-state";
import type { Work } from "../../platform/work";
import { withProjectLock } from "../../project/archive";
import type { Ports } from "../ports";
import { chooseSession, type ChosenSession, type SessionChoice } from "../scope/choose-session";
import { findScope, type SessionScope } from "../scope/scope";
import { type ExtractReport, type Notice, preparePublication, type Publication, publish, reportOf } from "./publish";
import { readProjectState } from "./snapshot";

export type ExtractPorts = Pick<Ports, "files" | "environment" | "sessions" | "git" | "now">;

export interface ExtractResult extends ExtractReport {
  readonly notices: readonly Notice[];
}

/** A session with its scope and its numbered items, for as long as nobody else can write them. */
export interface OpenSession extends SessionScope {
  readonly session: ChosenSession;
  readonly log: SessionLog;
}

/** Publishes a session's LOG and manifest into its project, and leaves the handoff alone. */
export function extract(ports: ExtractPorts, input: SessionChoice, work?: Work): Promise<ExtractResult> {
  return withOpenSession(ports, input, work, async (open) => {
    const publication = await prepareExtract(ports, open);
    return { ...reportOf(publication), notices: await publish(ports, publication) };
  });
}

/** The snapshot belongs to the handoff, so only a save renews it: resume must still see what changed since. */
export async function prepareExtract(ports: ExtractPorts, open: OpenSession): Promise<Publication> {
  const { session, log, root, edits, scope } = open;
  const kept = log.records.find((record) => record.root === root)?.manifest?.snapshot;
  const snapshot = kept ?? (await readProjectState(ports, root, edits)).snapshot;
  return preparePublication(ports, session, log, { scope, snapshot });
}

/** Reads the session, then runs `write` under its lock and its project's. It can be cancelled until `write` starts. */
export async function withOpenSession<T>(
  ports: ExtractPorts,
  choice: SessionChoice,
  work: Work | undefined,
  write: (open: OpenSession) => Promise<T>,
): Promise<T> {
  const session = await chooseSession(ports, choice, work);
  const scope = await findScope(ports, session, choice);
  return withSessionLock(ports, session.id, () =>
    withProjectLock(ports, scope.root, async () => {
      const log = await readSessionLog(ports, session, scope.roots);
      work?.signal?.throwIfAborted();
      return write({ ...scope, session, log });
    }),
  );
}
