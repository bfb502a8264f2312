import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { listBatons } from "../../../src/features/batons/batons";
import { saveBridge } from "../../../src/features/bridge/save-bridge";
import { runGate } from "../../../src/features/gate/gate";
import { save as saveInAnyFormat } from "../../../src/features/save-session";
import { findIssue } from "../../../src/handoff/bridge/issue";
import { parseHandoff } from "../../../src/handoff/parse";
import { createPorts } from "../../../src/hosts/machine/ports";
import { startSession } from "../../support/saving";
import { CLAUDE_SESSIONS, createScratch, FIXTURES } from "../../support/scratch";

const SAMPLE = readFileSync(join(FIXTURES, "handoffs", "bridge.HANDOFF.md"), "utf8");
let scratch;

const save = (input = {}) => {
  const ports = { ...createPorts({ variables: scratch.variables }), now: () => new Date("2026-12-24T20:30:00Z") };
  return saveBridge(ports, { cwd: scratch.project, yes: true, ...input });
};
const codes = (text, context = {}) => runGate(parseHandoff(text), context).findings.map(({ code }) => code);
const archived = () => {
  const folder = join(scratch.project, ".claude", "ata", "history");
  return readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
};

beforeEach(() => {
  scratch = createScratch();
  scratch.commit({ "a.txt": "a\n" });
});

describe("a bridge save", () => {
  it("builds a checkpoint from a session, in the project's time zone, with pointers into the LOG", async () => {
    scratch.addSessions("claude-code");
    scratch.git(["switch", "-qc", "fix/412-discounts"]);
    scratch.write({
      ".claude/handoff.json": JSON.stringify({ bridge: { timeZone: "Asia/Shanghai", ruleSyncCommand: "make rules" } }),
    });
    const saved = await save({ session: CLAUDE_SESSIONS.decisions });
    const text = scratch.read("HANDOFF.md");
    for (const line of [
      "- session_id: 2026-12-25-412-discounts",
      "- ended_at: 2026-12-25T04:30:00+08:00",
      "- base_branch: main",
      "- active_issue: #412",
      "- last_test: `npm test` passed",
      "- Next: Add SAVE10",
      "- Ruled out: Admin page",
      "Leave README.md alone, put docs in docs/",
      "Add an admin page?",
    ])
      expect(text).toContain(line);
    expect(text).toMatch(/Can codes stack\? → No — see `\.claude\/ata\/LOG-.*` \[a2\]/);
    expect(saved).toMatchObject({ ruleSyncCommand: "make rules", commit: { paths: ["HANDOFF.md", "todolist.md"] } });
    expect(existsSync(saved.extracted.log_path)).toBe(true);
    expect(codes(text, { todolist: scratch.read("todolist.md") })).toEqual([]);

    await save({ session: CLAUDE_SESSIONS.decisions });
    expect(scratch.read("HANDOFF.md")).toBe(text);
  });

  it.each([true, false])("goes to the project that is named, by its settings (a session: %s)", async (hasSession) => {
    if (hasSession) scratch.addSessions("claude-code");
    const project = join(scratch.folder, "other");
    scratch.commit({ ".claude/handoff.json": '{ "format": "bridge" }' }, "Start", project);
    const choice = { cwd: scratch.project, project: "../other" };
    const ports = createPorts({ variables: scratch.variables });
    expect(await saveInAnyFormat(ports, choice)).toMatchObject({ root: project, format: "bridge" });
    expect((await save({ ...choice, force: true })).handoffPath).toBe(join(project, "HANDOFF.md"));
    expect(scratch.git(["status", "--porcelain", "--ignored"])).toBe("");
    await expect(save({ project: "absent", force: true })).rejects.toMatchObject({ failure: { code: "not-a-folder" } });
  });

  it("leaves its baton where a session that started above the project will find it", async () => {
    startSession(scratch, { cwd: scratch.folder }).say("Go").edit("shop/a.txt");
    expect((await save({ cwd: scratch.folder, force: true })).handoffPath).toBe(join(scratch.project, "HANDOFF.md"));
    const ports = { ...createPorts({ variables: scratch.variables }), now: () => new Date("2026-12-24T20:31:00Z") };
    expect(await listBatons(ports, { cwd: scratch.folder })).toHaveLength(1);
  });

  it("updates in place, keeping comments, unknown keys, other sections, dead ends and line ends", async () => {
    const written =
      `<!-- ours -->\n${SAMPLE.replace("- last_test", "- owner: billing\n<!-- keep -->\n- last_test")}\n## links\n\nwiki\n\n## next_steps\n\n- 已排除：定时任务\n`.replaceAll(
        "\n",
        "\r\n",
      );
    scratch.write({
      "HANDOFF.md": written,
      "todolist.md": "- [x] 复现\n- [ ] 幂等键 状态: in-progress\n- [ ] 加索引\n",
    });
    await save();
    const text = scratch.read("HANDOFF.md");
    for (const kept of [
      "<!-- ours -->",
      "<!-- keep -->",
      "- owner: billing",
      "- active_issue: #412",
      "发票重试导致重复扣款",
      "## links\r\n\r\nwiki",
      "docs/adr/007.md",
      "进程内缓存",
      "定时任务",
      "旧数据是否回填",
    ])
      expect(text).toContain(kept);
    expect(text).toContain("- 进行中：幂等键，步骤 2/3\r\n- 下一步：加索引\r\n");
    expect(text).not.toMatch(/[^\r]\n/);
    expect(codes(text)).toEqual([]);
    expect(archived()).toContain(written);
  });

  it("moves struck-out and deleted attempts to ruled out", async () => {
    scratch.commit({ "todolist.md": "- [ ] Use a cron job\n- [ ] Use Redis\n- [x] Reproduce\n- [ ] Add an index\n" });
    scratch.write({ "todolist.md": "- [ ] ~~Use Redis~~ too costly\n- [ ] Add an index\n" });
    await save();
    expect(scratch.read("todolist.md")).toBe("- [ ] Add an index\n");
    expect(scratch.read("HANDOFF.md").match(/(?<=Ruled out: ).*/g)).toEqual(["Use Redis too costly", "Use a cron job"]);
  });

  it("keeps a written position that checkboxes cannot hold, until its step is finished", async () => {
    scratch.git(["switch", "-qc", "fix/invoice-retry"]);
    const position = () => scratch.read("HANDOFF.md").match(/(?:进行中|下一步|阻塞)：.*/g);
    scratch.write({
      "HANDOFF.md": SAMPLE.replace("- 已排除", "- 阻塞：等密钥\n- 已排除"),
      "todolist.md": "- [ ] 幂等键\n- [ ] 加索引\n",
    });
    await save();
    expect(position()).toEqual(["进行中：幂等键，步骤 3/5", "下一步：加索引", "阻塞：等密钥"]);
    scratch.write({ "todolist.md": "- [x] 幂等键\n- [ ] 加索引\n" });
    await save({ blocked: "none" });
    expect(position()).toEqual(["进行中：无", "下一步：加索引"]);
  });

  it("names a rejection once, by its path in the project, when the language changes", async () => {
    scratch.addSessions("claude-code");
    for (const language of ["en", "zh"]) await save({ session: CLAUDE_SESSIONS.decisions, language });
    expect(scratch.read("HANDOFF.md").match(/\S*README\.md.*Leave/g)).toEqual([expect.stringMatching(/^README/)]);
  });

  it("leaves rejections to the LOG when the checkpoint is nearly full", async () => {
    scratch.addSessions("claude-code");
    const decisions = Array.from({ length: 53 }, (_, n) => `- **2026-12-01** Choice ${n}\n`).join("");
    scratch.write({ "HANDOFF.md": SAMPLE.replace("- **2026", `${decisions}- **2026`) });
    await save({ session: CLAUDE_SESSIONS.decisions });
    const text = scratch.read("HANDOFF.md");
    expect(text.trimEnd().split("\n")).toHaveLength(80);
    expect(text).not.toContain("No ORM");
  });

  it("adds a dead end whose letters are only part of another's word", async () => {
    await save({ ruledOut: ["A new platform", "ORM", "a new platform"] });
    expect(scratch.read("HANDOFF.md").match(/(?<=Ruled out: ).*/g)).toEqual(["A new platform", "ORM"]);
  });

  it("keeps the five newest open threads", async () => {
    const threads = [3, 1, 2, 4, 5].map((day) => `- 2026-12-0${day} 10:00 — question ${day}`).join("\n");
    scratch.write({ "HANDOFF.md": SAMPLE.replace(/- 2026-12-20 19:00.*/, threads) });
    await save({ threads: ["question 6"] });
    expect(scratch.read("HANDOFF.md").match(/question \d/g)).toEqual([3, 2, 4, 5, 6].map((day) => `question ${day}`));
  });

  it("replaces a file in another format only when forced, and archives it", async () => {
    scratch.write({ "HANDOFF.md": "My own notes\n" });
    expect(await save({ goal: "Go on" })).toMatchObject({ kind: "preview", replaces: true });
    expect(scratch.read("HANDOFF.md")).toBe("My own notes\n");
    await save({ force: true });
    expect(archived()).toEqual(["My own notes\n"]);
  });

  it("writes nothing that breaks a rule", async () => {
    scratch.write({ ".claude/handoff.json": '{ "bridge": { "bannedWords": ["hack"] } }' });
    await expect(save({ goal: "Remove the Hack" })).rejects.toMatchObject({
      failure: { code: "bridge-invalid", rules: [expect.stringMatching(/“hack”.*bridge-banned-word/)] },
    });
    expect(existsSync(join(scratch.project, "HANDOFF.md"))).toBe(false);
  });

  it("keeps what the user states as text, and redacts it", async () => {
    await save({ goal: "go\n## next_steps\nPASSWORD=hunter2" });
    expect(codes(scratch.read("HANDOFF.md"))).toEqual([]);
    expect(scratch.read("HANDOFF.md")).toContain("- Next: go ## next_steps PASSWORD=[REDACTED:password]");
  });
});

describe("the bridge rules", () => {
  it.each([
    ["bridge-heading", SAMPLE.replace("## decisions", ""), {}],
    ["bridge-length", SAMPLE.replace("## decisions\n", `## decisions\n${"- kept\n".repeat(60)}`), {}],
    ["bridge-session-id", SAMPLE.replace("2026-12-20-invoice-retry", "2026-13-20-invoice"), {}],
    ["bridge-open-threads", SAMPLE + "- more\n".repeat(5), {}],
    ["bridge-banned-word", SAMPLE, { bannedWords: ["回填", "voice"] }],
    ["bridge-ruled-out-lost", SAMPLE.replace(/- 已排除.*\n/, ""), { previousText: SAMPLE }],
    ["bridge-repeats-steps", SAMPLE.replace("- 已排除", "- [ ] 加索引\n- 已排除"), {}],
    [
      "bridge-repeats-steps",
      SAMPLE.replace("- 已排除", "- 之后：回填旧数据，通知客服部\n- 已排除"),
      { todolist: "- [ ] 回填旧数据\n- [ ] 通知客服部\n- [ ] 给 invoices 表加唯一索引\n" },
    ],
  ])("find %s", (code, text, context) => expect(codes(text, context)).toEqual([code]));

  it("let a checkpoint for another issue drop the old dead ends", () => {
    expect(codes(SAMPLE.replace(/- 已排除.*\n/, "").replace("#412", "#413"), { previousText: SAMPLE })).toEqual([]);
  });
});

describe("findIssue", () => {
  it.each([
    ["feat/SHOP-12-cart", [], "SHOP-12"],
    ["issue-77", ["see #5"], "#77"],
    ["release/2026-12-01", ["keep UTF-8, as in [Image #1]", "fix #5"], "#5"],
    ["main", ["colour #1a2b3c"], undefined],
  ])("on %s with %j gives %s", (branch, texts, issue) =>
    expect(findIssue(["#{number}", "{KEY}-{number}"], branch, texts)).toBe(issue),
  );
});
