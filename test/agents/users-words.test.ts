import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { extract } from "../../src/features/extract/extract";
import { describeNotice } from "../../src/features/save/wording";
import { describeError } from "../../src/platform/wording";
import { claudeRows } from "../support/claude-rows";
import { createProject, portsOn } from "../support/saving";
import { createScratch, writeTree } from "../support/scratch";
import { directionsOf, entriesOf, readRecords, sessionsOn, toLines } from "../support/sessions";

const at = (second) => new Date(Date.UTC(2026, 0, 1, 9, 0, second)).toISOString();

function codexRows(...messages) {
  const header = { type: "session_meta", payload: { id: "thread", cwd: "/home/dev/shop", cli_version: "0.9.1" } };
  const turns = messages.flatMap((message) => [
    { type: "user_message", message },
    { type: "agent_message", message: "Done." },
  ]);
  return [header, ...turns.map((payload, index) => ({ type: "event_msg", timestamp: at(index), payload }))];
}

function geminiChat(...contents) {
  const messages = contents.flatMap((content) => [
    { type: "user", content },
    { type: "gemini", content: "Done." },
  ]);
  return {
    sessionId: "chat",
    projectHash: "0",
    messages: messages.map((one, index) => ({ ...one, id: `m${index}`, timestamp: at(index) })),
  };
}

describe("what is typed while Claude Code works", () => {
  async function queueing(...operations) {
    const claude = claudeRows();
    claude.prompt("Start");
    const last = claude.reply("Working.");
    for (const [index, [operation, content]] of operations.entries()) {
      if (operation === "prompt") claude.user(content, { parentUuid: last.uuid });
      else if (operation === "attach") claude.queue(content).parentUuid = last.uuid;
      else
        claude.rows.push({ type: "queue-operation", operation, content, timestamp: at(index), sessionId: "session" });
    }
    claude.reply("Done.");
    return directionsOf(await readRecords(claude.rows)).slice(1);
  }
  const NOTE = "<task-notification>\nDone\n</task-notification>\nRead the output file";

  test.each([
    ["removed into the turn", [["enqueue", "A"], ["enqueue", "B"], ["remove"], ["remove"]], ["A", "B"]],
    ["removed and attached", [["enqueue", "A"], ["remove"], ["attach", "A"]], ["A"]],
    ["sent as the next prompt", [["enqueue", "A"], ["dequeue"], ["prompt", "A"]], ["A"]],
    ["taken back and retyped", [["enqueue", "A"], ["popAll", "A"], ["enqueue", "A b"], ["remove"]], ["A b"]],
    [
      "behind a note of the client's",
      [["enqueue", NOTE], ["enqueue", "A"], ["remove"], ["dequeue"], ["prompt", NOTE]],
      ["A"],
    ],
  ])("%s is kept once", async (_, operations, said) => {
    expect(await queueing(...operations)).toEqual(said);
  });
});

test("the words after /goal and /compact direct, and a skill's text is logged once as not the user's", async () => {
  const claude = claudeRows();
  const command = (name, args, first = "name") => {
    const tags = [`<command-name>/${name}</command-name>`, `<command-message>${name}</command-message>`];
    claude.user([...(first === "name" ? tags : tags.reverse()), `<command-args>${args}</command-args>`].join("\n"));
  };
  command("goal", "ship by noon");
  command("goal", "clear");
  command("model", "large");
  for (const aisle of ["dairy", "bread"]) {
    command("audit", aisle, "message");
    claude.user(`Audit ${aisle}. Do not modify any files.`, { isMeta: true });
    claude.reply("Done.");
  }
  const session = await readRecords(claude.rows);
  expect(directionsOf(session)).toEqual(["/goal ship by noon", "/audit dairy", "/audit bread"]);
  expect(entriesOf(session, "template").map(({ text }) => text)).toEqual(["Audit dairy. Do not modify any files."]);
});

test("Codex's review comments are the user's, and its selections and skill links are not", async () => {
  const comments =
    "# Diff comments:\n\n## Comment 1\nFile: src/cart.js\nLines: 4\nComment:\nUse cents here\n\n## My request:\n";
  const selection =
    "# Selected text:\n\n## Selection 1\n```\nconst sum = 0;\n```\n\n## My request for Codex:\nRename it";
  const session = await readRecords(
    codexRows(comments, selection, "[$handoff](/home/dev/.agents/skills/handoff/SKILL.md)"),
  );
  expect(directionsOf(session)).toEqual(["[src/cart.js:4] Use cents here", "Rename it"]);
});

test("Gemini CLI's /init and a command from its file give only what was typed", async () => {
  const scratch = createScratch();
  const init =
    "\nYou are an AI agent that brings the power of Gemini directly into the terminal. Your task is to analyze.";
  const path = ".cache/.gemini/tmp/shop/chats/session-1.json";
  writeTree(scratch.home, {
    ".cache/.gemini/commands/shop/audit.toml":
      'prompt = """\nRead every shelf label in {{args}}, and never change a price while you do.\n"""',
    ".cache/.gemini/tmp/shop/.project_root": "/home/dev/shop",
    [path]: JSON.stringify(
      geminiChat(init, "Read every shelf label in the dairy aisle, and never change a price while you do.\n"),
    ),
  });
  const [listed] = await sessionsOn(scratch).list(["/home/dev/shop"]);
  expect(directionsOf(await sessionsOn(scratch).read(listed.path))).toEqual(["/shop:audit the dairy aisle"]);
});

describe("a long text that recurs", () => {
  const steps = Array.from(
    { length: 12 },
    (_, step) => `${step + 1}. Walk along the shelf and read every label with care, step ${"abcdefghijkl"[step]}.`,
  );
  const filled = (words) => `## Input\n\n${words}\n\n## Steps\n\n${steps.join("\n")}\n`;

  test("with a small difference is a template", async () => {
    const session = await readRecords(codexRows(...["dairy only", "bread first", "skip the wine"].map(filled)));
    expect(directionsOf(session)).toEqual(["dairy only", "bread first", "skip the wine"]);
    expect(entriesOf(session, "template")).toHaveLength(1);
  });

  test("word for word is someone repeating themselves", async () => {
    expect(directionsOf(await readRecords(codexRows(filled("dairy"), filled("dairy"))))).toEqual([
      filled("dairy"),
      filled("dairy"),
    ]);
  });

  test("keeps the id that it was logged under, and the earlier LOG is archived", async () => {
    const scratch = createProject();
    const transcript = join(scratch.home, ".codex/sessions/rollout-1.jsonl");
    writeTree(scratch.home, { ".codex/sessions/rollout-1.jsonl": toLines(codexRows("Start", filled("dairy only"))) });
    const save = () => extract(portsOn(scratch), { cwd: scratch.project, transcript });
    expect((await save()).gate_items).toEqual(["d1", "d2"]);
    mkdirSync(join(scratch.home, ".codex/prompts"));
    writeFileSync(join(scratch.home, ".codex/prompts/audit.md"), filled("$ARGUMENTS"));
    const { gate_items: gated, log_path: log } = await save();
    expect(gated).toEqual(["d1", "d2"]);
    expect(readFileSync(log, "utf8")).toMatch(/\[d2\].*\n\n> \/audit dairy only\n/);
    expect(readdirSync(join(scratch.project, ".claude/ata/history"))).toEqual([expect.stringMatching(/^LOG-/)]);
  });
});

describe("a reader that may be out of date", () => {
  test("warns of user-side records that it does not know, with the client's version", async () => {
    const scratch = createProject();
    const rows = [...codexRows("Start"), { type: "event_msg", payload: { type: "user_whisper", message: "Psst" } }];
    writeTree(scratch.folder, { "rollout.jsonl": toLines(rows) });
    const { notices } = await extract(portsOn(scratch), {
      cwd: scratch.project,
      transcript: join(scratch.folder, "rollout.jsonl"),
    });
    expect(notices.map(describeNotice)).toEqual([expect.stringMatching(/^Codex 0\.9\.1 wrote records .*user_whisper/)]);
  });

  test("names the version when the agent replied and no statement was found", async () => {
    const failure = await readRecords(codexRows("Start").toSpliced(1, 1)).catch(describeError);
    expect(failure).toContain("Codex 0.9.1");
  });

  test("does not take a run that names a chat for a session", async () => {
    const reading = readRecords(codexRows("Generate a short title for this conversation:\nRound the total"));
    await expect(reading).rejects.toMatchObject({ failure: { code: "helper-transcript" } });
  });
});
