import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeRows } from "../support/claude-rows";
import { CLAUDE_SESSIONS, createScratch, FIXTURES, writeTree } from "../support/scratch";
import { directionsOf, entriesOf, sessionsOn, toLines } from "../support/sessions";

function machineWith(files = {}) {
  const scratch = createScratch();
  const folder = join(scratch.home, ".claude", "projects", "-home-dev-shop");
  writeTree(folder, files);
  const sessions = sessionsOn(scratch);
  return { folder, sessions, read: (id) => sessions.read(join(folder, `${id}.jsonl`)) };
}

describe("forks, as Claude Code 2.1.358 wrote them with --fork-session", () => {
  const [parent, lateFork, earlyFork] = ["a", "b", "c"].map((digit) =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit),
  );
  function forks() {
    const machine = machineWith();
    cpSync(join(FIXTURES, "claude-code-forks"), machine.folder, { recursive: true });
    return machine;
  }

  test("a fork inherits what its parent compacted away, and nothing that the parent did later", async () => {
    const session = await forks().read(lateFork);
    expect(session.id).toBe(lateFork);
    expect(directionsOf(session)).toEqual([
      "One: use cents",
      "Delegate the docs",
      "/check src/cart.js closely",
      "Try a denied command",
      "/compact keep cents",
      "Two: after compaction",
      "Three: in the fork",
    ]);
    expect(session.context.compactions).toHaveLength(1);
    expect(session.edits.map((edit) => edit.path)).toEqual(["/home/dev/shop/docs.md"]);
  });

  test("a fork made before any compaction finds the subagent that its parent started", async () => {
    const session = await forks().read(earlyFork);
    expect(directionsOf(session)).toEqual(["One: use cents", "Delegate the docs", "Early fork"]);
    expect(session.edits).toHaveLength(1);
  });

  test("a fork whose parent is gone has what it copied", async () => {
    const { folder, read } = forks();
    rmSync(join(folder, `${parent}.jsonl`));
    expect(directionsOf(await read(lateFork))).toEqual([
      "/compact keep cents",
      "Two: after compaction",
      "Three: in the fork",
    ]);
  });
});

test("a branch of a branch inherits from both, even from another project's folder", async () => {
  const chain = ["one", "two", "three"].map((sessionId, minute) => claudeRows({ sessionId, minute }));
  for (const [index, chat] of chain.entries()) {
    const from = chain[index - 1]?.rows.at(-1);
    if (from) chat.rows.push({ ...from, forkedFrom: { sessionId: from.sessionId } });
    chat.prompt(`Prompt ${index}`);
    chat.add("system", { subtype: "compact_boundary", parentUuid: null });
  }
  const [one, two, three] = chain.map((chat) => chat.text());
  const { read } = machineWith({ "../-elsewhere/one.jsonl": one, "two.jsonl": two, "three.jsonl": three });
  expect(directionsOf(await read("three"))).toEqual(["Prompt 0", "Prompt 1", "Prompt 2"]);
});

describe("subagents and teammates", () => {
  function lead(fields = {}) {
    const chat = claudeRows({ sessionId: "lead", ...fields });
    chat.prompt("Delegate");
    return chat;
  }
  function subagent(agentId, sessionId = "lead") {
    const chat = claudeRows({ sessionId, agentId, isSidechain: true, minute: 1 });
    chat.user("Write the docs");
    chat.call("TodoWrite", { todos: [{ content: "Private", status: "pending" }] });
    chat.call("Write", { file_path: `/home/dev/shop/${agentId}.md` });
    chat.reply("Written", { usage: { input_tokens: 77 } });
    return chat;
  }

  test("their edits count in every layout, and their prompts, lists and tokens do not", async () => {
    const { read, sessions } = machineWith({
      "lead.jsonl": lead().text() + subagent("inline").text(),
      "agent-beside.jsonl": subagent("beside").text(),
      "agent-foreign.jsonl": subagent("foreign", "other").text(),
      "lead/subagents/workflows/run/agent-nested.jsonl": subagent("nested").text(),
      "lead/subagents/workflows/run/journal.jsonl": subagent("journal").text(),
    });
    const session = await read("lead");
    expect(session.edits.map(({ path }) => path.slice(15)).sort()).toEqual(["beside.md", "inline.md", "nested.md"]);
    expect(session).toMatchObject({ entries: [{ text: "Delegate" }], tasks: [], context: { tokens: null } });
    expect((await sessions.list(["/home/dev/shop"])).map(({ id }) => id)).toEqual(["lead"]);
  });

  test("what the user typed to a subagent is merged in time order", async () => {
    const main = lead();
    main.prompt("Last", { timestamp: "2026-01-01T10:00:00Z" });
    const helper = subagent("docs");
    helper.prompt("Shorter, please");
    helper.queue("From the parent");
    const { read } = machineWith({ "lead.jsonl": main.text(), "lead/subagents/agent-docs.jsonl": helper.text() });
    expect((await read("lead")).entries.map(({ text, source }) => [text, source])).toEqual([
      ["Delegate", "main"],
      ["Shorter, please", "subagent docs"],
      ["Last", "main"],
    ]);
  });

  test("a rejection in a subagent keeps its key and words when that subagent's file is gone", async () => {
    const { folder, read } = machineWith();
    cpSync(join(FIXTURES, "agents/claude-code/projects/-home-dev-shop"), folder, { recursive: true });
    const last = async () => entriesOf(await read(CLAUDE_SESSIONS.decisions), "rejection").at(-1);
    const { key } = await last();
    rmSync(join(folder, CLAUDE_SESSIONS.decisions), { recursive: true });
    expect(await last()).toMatchObject({ key, instruction: "One docs file is enough" });
  });

  test("a subagent's file can be read by itself, and its prompt is still not the user's", async () => {
    const { folder, read } = machineWith();
    cpSync(join(FIXTURES, "agents/claude-code/projects/-home-dev-shop", CLAUDE_SESSIONS.decisions), folder, {
      recursive: true,
    });
    const session = await read("subagents/agent-a71705e858da6f437");
    expect(session.entries).toMatchObject([{ instruction: "One docs file is enough" }]);
  });

  function teammate(sessionId, minute) {
    const chat = claudeRows({ sessionId, minute, teamName: "shop", agentName: sessionId });
    chat.user('<teammate-message teammate_id="team-lead">Take the API</teammate-message>');
    chat.prompt(`For ${sessionId}`);
    return chat.text();
  }

  test("teammates are found through the team's config, whatever else it holds", async () => {
    const plain = claudeRows({ sessionId: "plain", minute: 2 });
    plain.prompt("For plain");
    const members = [null, { name: "web", sessionId: "plain" }, { name: 7, cwd: "../.." }];
    const { read } = machineWith({
      "lead.jsonl": lead().text(),
      "api.jsonl": teammate("api", 1),
      "plain.jsonl": plain.text(),
      "../../teams/shop/config.json": JSON.stringify({ leadSessionId: "lead", members }),
      "../../teams/broken/config.json": "{",
    });
    expect((await read("lead")).entries.map(({ text, source }) => [text, source])).toEqual([
      ["Delegate", "main"],
      ["For api", "teammate api"],
      ["For plain", "teammate web"],
    ]);
  });

  test("once the team is deleted they are found by its name, among those begun while the lead worked", async () => {
    const main = lead({ teamName: "shop", minute: 5 });
    main.reply("Done").timestamp = "2026-01-01T09:10:00Z";
    const { read, sessions } = machineWith({
      "lead.jsonl": toLines(main.rows),
      "before.jsonl": teammate("before", 0),
      "during.jsonl": teammate("during", 7),
      "after.jsonl": teammate("after", 20),
    });
    expect(directionsOf(await read("lead"))).toEqual(["Delegate", "For during"]);
    expect(await sessions.list(["/home/dev/shop"])).toHaveLength(1);
  });
});
