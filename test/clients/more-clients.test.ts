import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startSession } from "../support/saving";
import { startClaude, useClaudeFolder } from "./support/claude";
import { useClient } from "./support/clients";
import { createMachine, FIRST_DIRECTION, runClient } from "./support/machine";
import { startInTerminal } from "./support/terminal";

const PATIENCE = { timeout: 60_000, interval: 250 };
const BRIEFING = /\.claude\/\S+\.md/;

/** For each client: the agent that it is, how one prompt is run, and its name for an MCP tool. */
const CLIENTS = {
  opencode: { agent: "opencode", run: ["run"], tool: (name) => `handoff_${name}` },
  "opencode-2": {
    agent: "opencode",
    run: ["run", "--standalone"],
    tool: (name) => `handoff_${name}`,
    stop: ["service", "stop"],
  },
  pi: { agent: "pi", run: ["--print"], tool: (name) => `mcp__handoff__${name}` },
  qwen: { agent: "qwen", run: ["--yolo"], tool: (name) => `mcp__handoff__${name}` },
  cline: { agent: "cline", run: [], tool: (name) => `handoff__${name}`, stop: ["hub", "stop"] },
};

async function setUp(client) {
  const { agent, run, stop } = CLIENTS[client];
  const machine = await createMachine();
  useClient(machine, client);
  await machine.handoff("install", agent, "--yes");
  // These start a service that would outlive the test.
  if (stop) onTestFinished(() => runClient(machine, client, stop).catch(() => undefined));
  const say = (prompt, script = [], more = []) =>
    machine.model.during(script, () => runClient(machine, client, [...run, ...more, prompt]));
  return { machine, say };
}

/** Runs `handoff continue` until the client has sent its first request, and returns the briefing that it names. */
async function continueIn(machine, agent) {
  let request;
  const terminal = startInTerminal(machine, "continue", agent);
  await machine.model.during([(words) => ((request = words), "I have read it.")], () =>
    vi.waitFor(() => expect(request, terminal.screen().slice(-1_500)).toMatch(BRIEFING), PATIENCE),
  );
  await expect.poll(async () => (await machine.handoff("baton", "list")).handoffs, PATIENCE).toEqual([]);
  await terminal.close();
  return machine.read(BRIEFING.exec(request)[0]);
}

describe.each(Object.entries(CLIENTS))("%s", { timeout: 120_000 }, (client, { agent, tool }) => {
  test("has the skill and the server once it is set up, and saves its own session through MCP", async () => {
    const { machine, say } = await setUp(client);
    const saving = await say(FIRST_DIRECTION, [{ tool: tool("handoff_save"), input: { yes: true } }]);
    if (agent !== "cline")
      expect(machine.model.lastWholeRequest()).toContain("Save this session as a verified handoff");
    expect(saving[1], machine.model.lastTools().join()).toContain(machine.prd);
    expect(machine.read(".claude/HANDOFF.md")).toContain(FIRST_DIRECTION);
    expect((await machine.handoff("sessions")).sessions).toMatchObject([{ agent }]);
    expect(await machine.handoff("doctor")).toMatchObject({ problems: [], hook_failures: [] });
  });

  test("is opened on the briefing by `handoff continue`", async () => {
    const { machine } = await setUp(client);
    startSession(machine).say(FIRST_DIRECTION).edit("cart.js");
    expect(await continueIn(machine, agent)).toContain(FIRST_DIRECTION);
  });
});

test("the hooks of Qwen Code block a stop on the draft, and hand the baton on once", async () => {
  const { say } = await setUp("qwen");
  const saving = await say(FIRST_DIRECTION, [{ tool: CLIENTS.qwen.tool("handoff_save"), input: { yes: true } }]);
  expect(saving.at(-1)).toContain("(reminder 3 of 3)");
  expect((await say("Hello"))[0]).toContain("📥 pending handoff");
  expect((await say("Hello again"))[0]).not.toContain("📥 pending handoff");
});

test("a session goes from Claude Code to OpenCode and back with its rules", async () => {
  const { machine, say } = await setUp("opencode");
  useClaudeFolder(machine);
  useClient(machine, "claude-code");
  const claude = startClaude(machine);
  await claude.say(FIRST_DIRECTION, [
    { tool: "Write", input: { file_path: `${machine.project}/cart.js`, content: "1" } },
  ]);
  await claude.quit();
  await machine.handoff("rules", "pin", "Never round before the tax.");
  const there = await continueIn(machine, "opencode");
  expect(there).toContain(FIRST_DIRECTION);
  expect(there).toContain("Never round before the tax.");

  const second = "Do not touch the README, the docs team owns it.";
  await say(
    second,
    [{ tool: "write", input: { filePath: `${machine.project}/tax.js`, content: "2" } }],
    ["--continue"],
  );
  expect(await machine.handoff("save")).toMatchObject({ agent: "opencode" });
  await machine.handoff("install", "claude-code", "--yes");
  const { briefing } = await machine.handoff("resume");
  for (const words of [FIRST_DIRECTION, "Never round before the tax.", second]) expect(briefing).toContain(words);
});
