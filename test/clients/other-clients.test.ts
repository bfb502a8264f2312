import { describe, expect, test } from "vitest";
import { useClient } from "./support/clients";
import { createMachine, FIRST_DIRECTION, runClient } from "./support/machine";

const MARK = "📥 pending handoff";

/** For each client: how a prompt is run and a context compacted, and how the model calls an MCP tool. */
const CLIENTS = {
  codex: {
    // The flag stands in for the approval that a user gives the hooks once.
    run: (machine, prompt, more = []) =>
      runClient(machine, "codex", ["exec", "--dangerously-bypass-hook-trust", ...more, prompt]),
    async compactThenSay(say, prompt) {
      return say(prompt, [], ["--config", "model_auto_compact_token_limit=500", "resume", "--last"]);
    },
    call: (tool, input) => ({ namespace: "mcp__handoff", tool, input }),
  },
  gemini: {
    run: (machine, prompt, more = []) =>
      runClient(machine, "gemini", ["--model", "gemini-2.5-pro", "--yolo", ...more, "--prompt", prompt]),
    async compactThenSay(say, prompt) {
      // It compresses only where that saves tokens, and keeps the end of the conversation.
      const longReply = Array.from({ length: 3_000 }, (_, index) => index).join(" ");
      await say("Count for me.", [longReply], ["--resume", "latest"]);
      await say("/compress", [], ["--resume", "latest"]);
      return say(prompt, [], ["--resume", "latest"]);
    },
    call: (tool, input) => ({ tool: `mcp_handoff_${tool}`, input }),
  },
  copilot: {
    run: (machine, prompt, more = []) =>
      runClient(machine, "copilot", ["--allow-tool", "handoff", ...more, "--prompt", prompt]),
    async compactThenSay(say, prompt) {
      await say("/compact", [], ["--continue"]);
      return say(prompt, [], ["--continue"]);
    },
    call: (tool, input) => ({ tool: `handoff-${tool}`, input }),
  },
};

describe.each(Object.entries(CLIENTS))("%s", (agent, client) => {
  async function setUp() {
    const machine = await createMachine();
    useClient(machine, agent);
    await machine.handoff("install", agent, "--yes");
    const say = (prompt, script = [], more) => machine.model.during(script, () => client.run(machine, prompt, more));
    return { machine, say };
  }

  test("lists the skill, saves through MCP, is blocked on the draft, and hands the baton on once", async () => {
    const { machine, say } = await setUp();
    const saving = await say(FIRST_DIRECTION, [client.call("handoff_save", { yes: true })]);
    expect(machine.model.lastWholeRequest()).toMatch(/handoff\/SKILL\.md|Save this session as a verified handoff/);
    expect(saving[1]).toContain(machine.prd);
    expect(machine.read(".claude/HANDOFF.md")).toContain(FIRST_DIRECTION);
    expect(saving.at(-1)).toContain("(reminder 3 of 3)");

    expect((await say("Hello"))[0]).toContain(MARK);
    expect((await say("Hello again"))[0]).not.toContain(MARK);
    expect(await machine.handoff("doctor")).toMatchObject({ problems: [], hook_failures: [] });
  });

  test("gets the user's first direction back after a compaction", async () => {
    const { say } = await setUp();
    await say(FIRST_DIRECTION);
    const [request] = await client.compactThenSay(say, "Go on");
    expect(request).toMatch(/the context was compacted[^]*\[d1\]/);
    expect(request.slice(request.indexOf("the context was compacted"))).toContain(FIRST_DIRECTION);
  });
});
