import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startSession } from "../support/saving";
import { writeTree } from "../support/scratch";
import { startClaude, useClaudeFolder } from "./support/claude";
import { useClient } from "./support/clients";
import { createMachine, FIRST_DIRECTION, runClient } from "./support/machine";
import { startInTerminal } from "./support/terminal";

const PATIENCE = { timeout: 60_000, interval: 250 };
const BRIEFING = /\.claude\/\S+\.md/;

const save = (tool) => [{ tool, input: { yes: true } }];

/** For each client: the agent that it is, how one prompt is run, and the replies with which the model saves. */
const CLIENTS = {
  opencode: { agent: "opencode", run: ["run"], saving: save("handoff_handoff_save") },
  "opencode-2": {
    agent: "opencode",
    run: ["run", "--standalone"],
    // It connects to its servers while the first requests are under way.
    saving: Array(20).fill((words) =>
      words.includes("HANDOFF.md")
        ? "Saved."
        : { tool: "execute", input: { code: "return await tools.handoff.handoff_save({ yes: true })" } },
    ),
    stop: ["service", "stop"],
  },
  pi: { agent: "pi", run: ["--print"], saving: save("mcp__handoff__handoff_save") },
  qwen: { agent: "qwen", run: ["--yolo"], saving: save("mcp__handoff__handoff_save") },
  cline: {
    agent: "cline",
    run: [],
    saving: [
      ...save("handoff__handoff_save"),
      { tool: "submit_and_exit", input: { summary: "The handoff is saved.", verified: true } },
    ],
    stop: ["hub", "stop"],
  },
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
  let request = "";
  const terminal = startInTerminal(machine, "continue", agent);
  await machine.model.during([(words) => ((request = words), "I have read it.")], () =>
    vi.waitFor(() => expect(request, terminal.screen().slice(-1_500)).toMatch(BRIEFING), PATIENCE),
  );
  await expect.poll(async () => (await machine.handoff("baton", "list")).handoffs, PATIENCE).toEqual([]);
  await terminal.close();
  return machine.read(BRIEFING.exec(request)[0]);
}

describe.each(Object.entries(CLIENTS))("%s", { timeout: 120_000 }, (client, { agent, saving: script }) => {
  test("has the skill and the server once it is set up, and saves its own session through MCP", async () => {
    const { machine, say } = await setUp(client);
    const saving = await say(FIRST_DIRECTION, script);
    if (agent !== "cline")
      expect(machine.model.lastWholeRequest()).toContain("Save this session as a verified handoff");
    expect(saving.at(client === "opencode-2" ? -1 : 1)).toContain(machine.prd);
    expect(machine.read(".claude/HANDOFF.md")).toContain(FIRST_DIRECTION);
    expect((await machine.handoff("extract")).gate_items).toEqual(["d1"]);
    expect((await machine.handoff("sessions")).sessions).toMatchObject([{ agent }]);
    expect(await machine.handoff("doctor")).toMatchObject({ problems: [], hook_failures: [] });
  });

  test("is opened on the briefing by `handoff continue`", async () => {
    const { machine } = await setUp(client);
    startSession(machine).say(FIRST_DIRECTION).edit("cart.js");
    expect(await continueIn(machine, agent)).toContain(FIRST_DIRECTION);
  });
});

test("the hooks of Qwen Code hand a baton on once, and block a stop on the draft", async () => {
  const { machine, say } = await setUp("qwen");
  await machine.handoff("baton", "begin", "Shipping is next.");
  expect((await say("Hello"))[0]).toMatch(/📥 pending handoff[^]*Shipping is next/);
  const saving = await say(FIRST_DIRECTION, CLIENTS.qwen.saving);
  expect(saving[0]).not.toContain("Shipping is next");
  expect(saving.at(-1)).toContain("(reminder 3 of 3)");
});

test("a session goes from Claude Code to OpenCode and back with its rules", async () => {
  const { machine, say } = await setUp("opencode");
  useClaudeFolder(machine);
  useClient(machine, "claude-code");
  const trusted = { hasCompletedOnboarding: true, projects: { [machine.project]: { hasTrustDialogAccepted: true } } };
  const state = { ...trusted, customApiKeyResponses: { approved: ["dummy"] } };
  writeTree(machine.variables.CLAUDE_CONFIG_DIR, { ".claude.json": JSON.stringify(state) });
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
  const back = await continueIn(machine, "claude-code");
  for (const words of [FIRST_DIRECTION, "Never round before the tax.", second]) expect(back).toContain(words);
});
