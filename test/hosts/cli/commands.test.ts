import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { CLI, runCli } from "../../support/cli";
import { CLAUDE_SESSIONS, createScratch, FIXTURES, REPOSITORY } from "../../support/scratch";
import { toLines } from "../../support/sessions";

const { decisions, prompts } = CLAUDE_SESSIONS;
let scratch;
let handoffPath;
const handoff = (...args) => runCli(scratch, args);

beforeEach(() => {
  scratch = createScratch();
  scratch.commit({ "src/cart.js": "export {};\n" });
  handoffPath = join(scratch.project, ".claude", "HANDOFF.md");
});

describe("the command", () => {
  it("prints its version and its help", async () => {
    const { version } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
    expect(await handoff("--version")).toMatchObject({ code: 0, stdout: `${version}\n` });
    const { code, stdout } = await handoff("--help");
    expect(code).toBe(0);
    for (const command of ["extract", "save", "check", "list", "resume", "sessions", "hook", "mcp"])
      expect(stdout).toContain(`\n  ${command}`);
  });

  it.each([
    [["frobnicate"]],
    [["save", "--format", "pdf"]],
    [["list", "--nope"]],
    [["extract", "--session", "a", "--transcript", "b"]],
  ])("exits 2 on the bad usage %j", async (args) =>
    expect(await handoff(...args)).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("--help") }),
  );

  it.each([
    [["save"], "No agent session was found"],
    [[], "No agent session was found"],
    [["resume"], "No handoff was found"],
    [["save", "--pick", "d1"], "--pick is only for the format brief"],
    [["save", "--format", "brief", "--ruled-out", "Floats"], "--ruled-out is only for the format bridge"],
    [["check", "absent.md"], "does not exist"],
    [["check", "src"], "is not a regular file"],
    [["list", "--cwd", "src/cart.js"], "is not a folder"],
    [["extract", "--session", "nobody"], "No session has the id nobody"],
    [["extract", "--transcript", "src/cart.js"], "is not a transcript"],
  ])("names the cause for %j, with no stack", async (args, cause) => {
    const { code, stderr } = await handoff(...args);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cause) });
    expect(stderr.trim().split("\n")).toHaveLength(1);
  });

  it("gives a failure's code with --json", async () => {
    expect((await handoff("resume", "--json")).json().error.code).toBe("no-handoff");
  });

  it("prints no control character from a handoff", async () => {
    scratch.write({ "HANDOFF.md": "## Summary\nRed \u001b[31m\u009b2J\n\n## Next\n- Go \u001b]0;title\u0007\n" });
    for (const command of ["list", "resume"]) {
      const { stdout } = await handoff(command);
      expect(stdout).toContain("Red");
      expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
    }
  });
});

describe("with sessions", () => {
  beforeEach(() => void scratch.addSessions("claude-code"));

  it("extract reads the same where WebAssembly cannot run, or gets too little memory", async () => {
    const logOf = async (...flags) => {
      const { log_path } = (
        await runCli(scratch, ["extract", "--session", decisions], { program: [...flags, CLI] })
      ).json();
      const log = readFileSync(log_path, "utf8");
      for (const folder of [dirname(log_path), scratch.variables.HANDOFF_HOME]) rmSync(folder, { recursive: true });
      return log;
    };
    const log = await logOf();
    expect(await logOf("--jitless")).toBe(log);
    expect(await logOf("--wasm-max-mem-pages=1")).toBe(log);
  });

  it("extract reads an answer in Codex's code mode, and fails rather than lose it when the parser is gone", async () => {
    const input = 'await tools.request_user_input({ questions: [{ id: "db", question: "Which database?" }] })';
    const output = JSON.stringify({ answers: { db: { answers: ["postgres"] } } });
    const rows = [
      ["session_meta", { id: "01a2ab60-0001-7000-8000-000000000000", cwd: scratch.project }],
      ["event_msg", { type: "user_message", message: "Go on" }],
      ["response_item", { type: "custom_tool_call", name: "exec", call_id: "1", input }],
      ["response_item", { type: "custom_tool_call_output", call_id: "1", output }],
    ];
    const transcript = join(scratch.folder, "rollout.jsonl");
    writeFileSync(
      transcript,
      toLines(rows.map(([type, payload]) => ({ timestamp: "2026-12-25T04:00:00.000Z", type, payload }))),
    );
    const args = ["extract", "--transcript", transcript];

    const damaged = join(scratch.folder, "dist");
    cpSync(dirname(CLI), damaged, { recursive: true, filter: (path) => !/shared-acorn|\.map$/.test(path) });
    const failed = await runCli(scratch, args, { program: [join(damaged, "cli.js")] });
    expect(failed).toMatchObject({ code: 2, stderr: expect.stringContaining("shared-acorn.js") });
    expect((await handoff(...args)).json().gate_items).toEqual(["d1", "a1"]);
  });

  it("extract writes the LOG and manifest only, and always reports as JSON", async () => {
    const report = (await handoff("extract", "--session", decisions)).json();
    expect(report).toMatchObject({
      session: decisions,
      agent: "claude-code",
      damaged_lines: 0,
      scope: { project_root: scratch.project, handoff_path: handoffPath },
    });
    expect(report.gate_items).toHaveLength(12);
    expect(report.prospective.open_tasks).toEqual([
      { id: "2", subject: "Add SAVE10", status: "pending", description: "10 percent off" },
    ]);
    expect([report.log_path, report.manifest_path, handoffPath].map((path) => existsSync(path))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("saves, checks, lists and resumes from another folder", async () => {
    const elsewhere = (...args) =>
      runCli(scratch, [...args, "--cwd", scratch.project, "--json"], { cwd: scratch.home });
    const saved = await elsewhere("salvar", "--session", decisions, "--goal", "Ship SAVE10", "--lang", "pt");
    expect([saved.code, saved.json().handoff_path]).toEqual([0, handoffPath]);
    expect(scratch.read(".claude/HANDOFF.md")).toMatch(/Goal: Ship SAVE10\n[^]*## Próximos Passos/);

    const checked = await elsewhere("check");
    const [file] = checked.json().files;
    expect([checked.code, file.path, file.format]).toEqual([1, handoffPath, "prd"]);
    const finding = file.findings.find(({ ids }) => ids.includes("r2"));
    expect(finding).toMatchObject({
      code: "unreferenced-id",
      severity: "error",
      column: 3,
      message: expect.stringContaining("r2"),
    });
    expect(scratch.read(".claude/HANDOFF.md").split("\n")[finding.line - 1]).toContain("Leave README.md alone");

    expect((await elsewhere("list")).json().handoffs).toMatchObject([
      { path: handoffPath, project_root: scratch.project, module: null, format: "prd" },
    ]);
    const resumed = (await elsewhere("retomar")).json();
    expect(resumed).toMatchObject({
      path: handoffPath,
      format: "prd",
      next_steps: [{ title: "Add SAVE10", status: "thin" }],
      drift: { basis: "snapshot" },
    });
    expect(resumed.briefing).toContain("One docs file is enough");
  });

  it.each([
    ["a person reads the report", [], undefined, "open"],
    ["the session that saved it resumes", ["--briefing"], decisions, "open"],
    ["another session resumes", [], prompts, "accepted"],
    ["the briefing is printed", ["--briefing"], undefined, "accepted"],
  ])("when %s, a handoff's baton is single-use", async (_, flags, caller, state) => {
    await handoff("baton", "begin", "For the team.", "--shared", "--handoff", handoffPath);
    await handoff("save", "--session", decisions);
    await runCli(scratch, ["resume", ...flags], { variables: { CLAUDE_CODE_SESSION_ID: caller } });
    expect((await handoff("baton", "list", "--all", "--json")).json().handoffs).toMatchObject([
      { shared: false, state },
      { shared: true, state: "open" },
    ]);
  });

  it("leaves a question unanswered with exit code 3, and names the flag", async () => {
    const asked = await handoff("save", "--session", prompts);
    expect(asked).toMatchObject({ code: 3, stderr: expect.stringContaining("--yes") });
    expect(existsSync(handoffPath)).toBe(false);
    expect((await handoff("save", "--session", prompts, "--yes")).code).toBe(0);
  });

  it("replaces another session's fresh PRD only with --yes or --force, and a free-form file only with --force", async () => {
    await handoff("save", "--session", decisions);
    const other = (...flags) => handoff("save", "--session", CLAUDE_SESSIONS.sdk, ...flags);
    expect(await other()).toMatchObject({ code: 3, stderr: expect.stringContaining("--yes, --force") });
    expect((await other("--yes")).stdout).toContain("The previous version is kept");

    scratch.write({ ".claude/HANDOFF.md": "My own notes\n" });
    expect((await other("--yes")).code).toBe(3);
    expect((await other("--force")).code).toBe(0);
  });

  it("hands a side task off in a brief, and its result back", async () => {
    await handoff("save", "--session", decisions);
    const brief = await handoff(
      "save",
      "--session",
      decisions,
      "--format",
      "brief",
      "--goal",
      "Write the docs",
      "--pick",
      "[r2],r3",
      "--json",
    );
    const briefPath = brief.json().handoff_path;
    expect(readFileSync(briefPath, "utf8")).toContain("One docs file is enough");
    expect(await handoff("hand-back", briefPath)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("--result"),
    });
    expect((await handoff("hand-back", briefPath, "--result", "Docs are in", "--json")).json().parent_path).toBe(
      handoffPath,
    );
    expect(scratch.read(".claude/HANDOFF.md")).toContain("Docs are in");
  });

  it("lists sessions, and previews a LOG without writing it", async () => {
    const { sessions } = (await handoff("sessions", "--json")).json();
    expect(sessions.map(({ id }) => id).sort()).toEqual(Object.values(CLAUDE_SESSIONS).sort());
    expect(sessions.find(({ id }) => id === prompts)).toMatchObject({
      agent: "claude-code",
      cwd: scratch.project,
      title: "discount-work",
      tokens: expect.any(Number),
    });
    expect((await handoff("sessions", "--preview", prompts)).stdout).toContain("> Do not touch README.md.");
    expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  });

  it("with no command, says why it saves, and resumes once all is saved", async () => {
    const bare = () => runCli(scratch, [], { variables: { CLAUDE_CODE_SESSION_ID: decisions } });
    expect((await bare()).stdout).toMatch(/^.*saving\.\nSaved the handoff/);
    expect((await bare()).stdout).toMatch(/^.*resuming\.\n[^]*Add SAVE10/);
  });
});

describe("save --format bridge", () => {
  const bridge = (...args) => handoff("save", "--format", "bridge", ...args);

  it("writes nothing when no handoff is needed, unless forced", async () => {
    expect(await bridge()).toMatchObject({ code: 0, stdout: expect.stringContaining("No handoff is needed") });
    expect(scratch.git(["status", "--porcelain", "--ignored"])).toBe("");
    expect((await bridge("--force", "--json")).json().handoff_path).toBe(join(scratch.project, "HANDOFF.md"));
  });

  it("shows the diff first, and commits only when told to", async () => {
    scratch.commit({
      "HANDOFF.md": readFileSync(join(FIXTURES, "handoffs", "bridge.HANDOFF.md")),
      "todolist.md": "- [ ] 回填旧数据\n",
    });
    scratch.write({ "src/cart.js": "changed\n" });
    expect(await bridge()).toMatchObject({
      code: 3,
      stdout: expect.stringContaining("+- 下一步：回填旧数据"),
      stderr: expect.stringContaining("--yes"),
    });
    expect(scratch.git(["status", "--porcelain"])).toBe("M src/cart.js");

    expect((await bridge("--yes")).stdout).toContain("--commit");
    expect(scratch.git(["rev-list", "--count", "HEAD"])).toBe("2");
    await bridge("--yes", "--commit", "--ruled-out", "消息队列");
    expect(scratch.git(["show", "--name-only", "--format=%s"])).toMatch(
      /^docs: update handoff \(\d{4}-.*\)\n\nHANDOFF\.md$/,
    );
    expect((await handoff("check", "HANDOFF.md")).code).toBe(0);
    expect((await handoff("resume")).stdout).toMatch(/Next: 回填旧数据\nRuled out: .*进程内缓存.*消息队列\n$/);
  });
});
