import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseHandoff } from "../../src/handoff/parse";
import { runCli } from "../support/cli";
import { expectConsistent, filesIn, saveArgs } from "../support/saved-files";
import { anchorsOf, PRD, sessionId, startSession, writeUnder } from "../support/saving";
import { createScratch, REPOSITORY } from "../support/scratch";

/** Two sessions take turns at one PRD. Each save is killed, and the next one starts from what that left. */
async function survivesKills(seed, kills) {
  const scratch = createScratch();
  const sessions = [1, 2].map((number) =>
    startSession(scratch, { id: sessionId(number) })
      .say("Start")
      .edit("a.js"),
  );
  const preload = `--require ${JSON.stringify(join(REPOSITORY, "test", "support", "kill-at.cjs"))}`;
  // With no git to start, a run takes half the time.
  const run = (session, at) =>
    runCli(scratch, saveArgs(session, "--force"), {
      variables: { NODE_OPTIONS: preload, KILL_AT: String(at), PATH: "" },
    });
  for (const session of sessions) await run(session, 0);
  const changes = Number((await run(sessions[0].say("Again"), 0)).stderr);
  const notes = new Map(sessions.map(({ id }) => [id, []]));
  const turns = fc.sample(fc.noBias(fc.tuple(fc.nat(1), fc.integer({ min: 1, max: changes }))), {
    seed,
    numRuns: kills * 2,
  });

  let killed = 0;
  for (const [turn, [which, at]] of turns.entries()) {
    const note = `Note ${turn}.`;
    writeUnder(scratch, "Extra Context", note);
    notes.get(parseHandoff(scratch.read(PRD)).header.session).push(note);
    const { code } = await run(sessions[which].say(`Turn ${turn}.`), at);
    expectConsistent(scratch);
    if (code !== 0 && ++killed === kills) break;
  }
  expect(killed).toBe(kills);

  for (const session of sessions) {
    const saved = (await run(session, 0)).json();
    const said = readFileSync(session.transcript, "utf8").match(/(?<="content":")[^"]+(?="\},"uuid")/g);
    expect(anchorsOf(saved)).toEqual(
      Object.fromEntries(said.map((text, index) => [`d${index + 1}`, text.toLowerCase()])),
    );
    for (const note of notes.get(session.id)) expect(scratch.read(PRD)).toContain(note);
  }
  expect(filesIn(scratch.folder).filter((path) => /\.tmp$|[\\/]locks[\\/]/.test(path))).toEqual([]);
}

test("200 kills at random points of a save lose nothing, half-write nothing and leave nothing behind", async () => {
  await Promise.all([1, 2, 3, 4].map((seed) => survivesKills(seed, 50)));
});
