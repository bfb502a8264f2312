import { randomUUID } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { savePrd as save } from "../../src/features/save/save-prd";
import { installSample } from "../../src/hosts/extension/sample/install-sample";
import { createPorts } from "../../src/hosts/machine/ports";
import { REPOSITORY } from "./scratch";

/** Where a save of the sample session goes, from its project. */
export const SAMPLE_HANDOFF = join(".claude", "HANDOFF-checkout.md");
export const SAMPLE_TITLE = "Discount codes at checkout";

/** Makes a scratch machine's project the sample monorepo, with its one session. Returns the transcript. */
export async function addSample(scratch, project = scratch.project) {
  const source = join(REPOSITORY, "media", "sample");
  const transcript = await installSample({
    source,
    project,
    agentFolder: join(scratch.home, ".claude"),
    runGit: false,
  });
  scratch.commit({}, "Apply discount codes before tax", project);
  return transcript;
}

/** Saves the newest session of a scratch machine's project, in this process. */
export function saveNewest({ variables, project }) {
  return save(createPorts({ variables }), { cwd: project });
}

/** Appends a prompt to a Claude Code transcript, as the user's next turn. */
export function addPrompt(transcript, content) {
  const lines = readFileSync(transcript, "utf8").trimEnd().split("\n");
  const {
    uuid: parentUuid,
    cwd,
    sessionId,
    version,
  } = lines.map((line) => JSON.parse(line)).findLast(({ uuid }) => uuid);
  const record = { parentUuid, type: "user", message: { role: "user", content }, origin: { kind: "human" } };
  const place = { uuid: randomUUID(), timestamp: new Date().toISOString(), cwd, sessionId, version };
  appendFileSync(transcript, `${JSON.stringify({ ...record, ...place })}\n`);
}
