import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createScratch, FIXTURES } from "./scratch";
import { sessionsOn } from "./sessions";

export const CAPTURED_PROJECT = "/home/dev/shop";

/** A scratch machine whose `configFolder` is a copy of one of the folders in `fixtures/captures`. */
export function withCapture(name, configFolder) {
  const scratch = createScratch();
  const folder = join(scratch.home, configFolder);
  cpSync(join(FIXTURES, "captures", name), folder, { recursive: true });
  const files = readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
  const transcript = (part) => files.find((file) => file.includes(part) && file.endsWith(".jsonl"));
  const sessions = sessionsOn(scratch);
  return { folder, sessions, transcript, read: (part) => sessions.read(transcript(part)) };
}

/** Each entry as one short line, so that a test can state a whole session. */
export function outlineOf(session) {
  return session.entries.map((entry) => {
    const { kind, verdict, text, question, answers, tool, target, instruction, tasks } = entry;
    const words = [verdict, text, question, answers?.join("+"), tool, target, instruction];
    const changed = tasks?.map(({ subject, status }) => `${subject}=${status}`) ?? [];
    return `${entry.retracted ? "rewound " : ""}${kind}: ${[...words, ...changed].filter(Boolean).join(" | ")}`.trim();
  });
}

export const editedPaths = (session) => session.edits.map(({ path }) => path);
export const testResults = (session) =>
  session.entries
    .filter(({ run }) => run?.kind === "check")
    .map(({ command, run }) => [command, run.outcome === "passed"]);
