// What every reader must find in the captured sessions, as truth.json states it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents";
import { describeMoreAgents, testContract } from "../support/contract";
import { createScratch, FIXTURES } from "../support/scratch";
import { sessionsOn } from "../support/sessions";

const CAPTURES = join(FIXTURES, "agents");
const { transcripts } = JSON.parse(readFileSync(join(CAPTURES, "truth.json"), "utf8"));

/** The truth of a file, with that of the file which it continues. */
function truthOf(name) {
  const own = transcripts[name];
  if (!own.continues) return own;
  const base = truthOf(own.continues);
  const kept = base.prompts.filter((prompt) => !own.abandonsInBase.includes(prompt));
  return { ...base, prompts: [...kept, ...own.prompts], abandoned: own.abandonsInBase };
}

test("every agent is listed once", () => {
  const agents = join(import.meta.dirname, "../../src/agents");
  const folders = readdirSync(agents).filter((name) => existsSync(join(agents, name, "index.ts")));
  expect(AGENTS.map(({ id }) => id).sort()).toEqual(folders.sort());
});

describe.each(Object.keys(transcripts).filter((name) => !transcripts[name].subagentOf))("%s", (name) => {
  const reference = join(CAPTURES, name);
  testContract(name, truthOf(name), async () => ({
    reference,
    session: await sessionsOn(createScratch()).read(reference),
  }));
});

describeMoreAgents((name) => !name.includes(".db#"));
