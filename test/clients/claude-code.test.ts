import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/scratch";
import { startClaude, useClaudeFolder } from "./support/claude";
import { completePrd, createMachine, FIRST_DIRECTION } from "./support/machine";

const MARK = "📥 pending handoff";

const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
const work = (machine) => [write(join(machine.project, "cart.js"), "export const codes = [];\n"), "Added."];

async function setUp() {
  const machine = await createMachine();
  useClaudeFolder(machine);
  await machine.handoff("install", "claude-code", "--yes");
  return machine;
}

test("work, /handoff, a blocked stop, and a baton that only the next session receives", async () => {
  const machine = await setUp();
  const { prd } = machine;
  const first = startClaude(machine);
  await first.say(FIRST_DIRECTION, work(machine));
  await first.say("Do not touch README.md.");

  first.asked.length = 0;
  const saving = await first.say("/handoff add shipping", [
    { tool: "mcp__handoff__handoff_save", input: {} },
    { tool: "Read", input: { file_path: prd } },
    () => write(prd, completePrd(readFileSync(prd, "utf8"), ["d1"])),
    "Saved.",
    () => write(prd, completePrd(readFileSync(prd, "utf8"), ["d1", "d2"])),
    { tool: "mcp__handoff__handoff_check", input: {} },
    "Saved, and it passes.",
  ]);
  expect(saving).toHaveLength(7);
  expect(saving[0]).toContain("Never edit the LOG");
  expect(saving[3]).not.toContain("does not pass the gate");
  expect(saving[4]).toMatch(/does not pass the gate[^]*unreferenced-id.*d2/);
  expect(saving[6]).toContain('"passes":true');
  expect(first.asked).toEqual(["Write", "Write"]);
  expect(readFileSync(prd, "utf8")).toContain("Goal: add shipping");
  await first.quit();

  const second = startClaude(machine);
  const [opening] = await second.say("Hello");
  expect(opening).toContain(MARK);
  expect(opening).toContain(prd);
  expect(opening).toContain("Discount codes work in the cart.");
  await second.say("/compact");
  expect((await second.say("Go on"))[0]).toContain("Every price is an integer number of cents");
  await second.quit();

  const third = startClaude(machine);
  expect((await third.say("Hello"))[0]).not.toContain(MARK);
  await third.quit();
  expect(await machine.handoff("doctor")).toMatchObject({ problems: [], hook_failures: [] });
});

test("after a compaction the user's first direction is in the request again", async () => {
  const machine = await setUp();
  const compacted = async () => {
    const claude = startClaude(machine);
    await claude.say(FIRST_DIRECTION);
    await claude.say("Now the tax.");
    await claude.say("/compact");
    const [request] = await claude.say("Go on");
    await claude.quit();
    return request;
  };
  expect(await compacted()).toContain(FIRST_DIRECTION);
  expect(machine.git(["status", "--porcelain", "--ignored"])).toBe("");

  machine.variables.HANDOFF_HOOKS = "off";
  expect(await compacted()).not.toContain(FIRST_DIRECTION);
});

test("/clear offers the unsaved LOG or delivers the baton, and the MCP server follows it", async () => {
  const machine = await setUp();
  const claude = startClaude(machine);
  await claude.say(FIRST_DIRECTION, work(machine));
  const unsaved = claude.id;
  await claude.say("/clear");
  const begin = { tool: "mcp__handoff__memory_handoff_begin", input: { summary: "Shipping is next." } };
  const [offer] = await claude.say("Leave a note", [begin, "Left."]);
  expect(offer).toContain(`just cleared (${unsaved}) has 1 direction`);
  expect(claude.id).not.toBe(unsaved);
  expect((await machine.handoff("baton", "list")).handoffs).toMatchObject([{ from_session_id: claude.id }]);

  await claude.say("/clear");
  const accept = { tool: "mcp__handoff__memory_handoff_accept", input: {} };
  const [opening, accepted] = await claude.say("Where were we?", [accept, "Shipping."]);
  expect(opening).toMatch(/📥 pending handoff[^]*Shipping is next\./);
  expect(accepted).toContain('"status":"consumed_by_hook"');
  expect(claude.asked).toContain(begin.tool);
  await claude.quit();
});

test("a second terminal is only offered the baton while the first is open", async () => {
  const machine = await setUp();
  const first = startClaude(machine);
  await first.say(FIRST_DIRECTION);
  const { handoff_id } = await machine.handoff("baton", "begin", "Shipping is next.", "--session", first.id);
  const second = startClaude(machine);
  const [opening] = await second.say("Something else");
  expect(opening).toContain(handoff_id);
  expect(opening).not.toContain("Shipping is next.");
  await Promise.all([first.quit(), second.quit()]);
});

test("the plugin alone gives the skill, the server and the hooks, and a save in the shell is gated too", async () => {
  const machine = await createMachine();
  useClaudeFolder(machine);
  const plugin = join(REPOSITORY, "dist", "claude-plugin");
  const claude = startClaude(machine, ["--plugin-dir", plugin]);
  await claude.say(FIRST_DIRECTION, work(machine));

  claude.asked.length = 0;
  const command = `node "${plugin}/dist/cli.js" save`;
  const detect = { tool: "mcp__plugin_handoff_handoff__handoff_detect", input: {} };
  const requests = await claude.say("/handoff:handoff", [detect, { tool: "Bash", input: { command } }]);
  expect(requests[0]).toContain(command);
  expect(requests[1]).toContain('"action":"save"');
  expect(requests.at(-1)).toContain("(reminder 3 of 3)");
  expect(requests).toHaveLength(6);
  expect(claude.asked).toEqual([]);
  await claude.quit();
});
