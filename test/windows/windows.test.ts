import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { agentsWith } from "../../src/agents";
import { REPOSITORY } from "../support/scratch";
import { CLI, createWindows, HOME, NODE } from "../support/windows/machine";

const programs = inject("windows");
const LAUNCHER = String.raw`${HOME}\AppData\Local\handoff\launcher`;
const AGENTS = agentsWith("setup");
const DIRECTION = "A code ends at midnight in Lisbon";

describe.runIf(programs)("Windows' Node under Wine", () => {
  let windows;
  let count = 0;
  beforeAll(() => {
    windows = createWindows(programs);
    const { code, stderr } = windows.handoff(["install", ...AGENTS, "--yes"]);
    expect(code, stderr).toBe(0);
  });
  afterAll(() => windows.stop());

  /** The sample project and its session, whose transcript spells the drive as `drive`. */
  function addProject(drive = "C") {
    const cwd = `${HOME}\\My Shop ${++count}`;
    const spelt = drive + cwd.slice(1);
    const sample = join(REPOSITORY, "media", "sample");
    cpSync(join(sample, "shop"), windows.local(cwd), { recursive: true });
    mkdirSync(join(windows.local(cwd), ".git"));
    const id = `0000000${count.toString(16)}-5d3a-4e86-9b07-a41d6c08f3e5`.slice(-36);
    const session = readFileSync(join(sample, "session.jsonl"), "utf8")
      .replaceAll("7c1f4b2e-5d3a-4e86-9b07-a41d6c08f3e5", id)
      .replace(/\/sample\/shop([\w./-]*)/g, (_, rest) =>
        JSON.stringify(spelt + rest.replaceAll("/", "\\")).slice(1, -1),
      );
    windows.write(`${HOME}\\.claude\\projects\\${spelt.replace(/[^a-z0-9]/gi, "-")}`, { [`${id}.jsonl`]: session });
    return { cwd, id, path: `${cwd}\\.claude\\HANDOFF-checkout.md` };
  }

  test.each([
    ["C", "c"],
    ["c", "C"],
  ])("save, check, resume and search, with the session on %s: and the terminal on %s:", (recorded, typed) => {
    const project = addProject(recorded);
    const handoff = (...args) => windows.handoff(args, { cwd: typed + project.cwd.slice(1) });
    const saved = handoff("save", "--json");
    expect(saved.code, saved.stderr).toBe(0);
    expect(saved.json().handoff_path.toLowerCase()).toBe(project.path.toLowerCase());
    expect(windows.read(project.path)).toContain("- `apps/checkout/src/total.js`");
    expect(handoff("baton", "list", "--json").json().handoffs).toHaveLength(1);
    expect(handoff("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("0 of 7 referenced") });
    expect(handoff("resume", "--briefing").stdout).toContain(DIRECTION);
    expect(handoff("search", "midnight", "--who", "user", "--json").json().results).toMatchObject([
      { text: expect.stringContaining(DIRECTION) },
    ]);
    expect(handoff("why", "apps\\checkout\\src\\total.js", "--json").json().results).not.toEqual([]);
  });

  const hooksIn = (file) => JSON.parse(windows.read(`${HOME}\\${file}`)).hooks;
  const grouped = (file) => () => hooksIn(file).SessionStart[0].hooks[0].command;
  const common = (cwd) => ({ hook_event_name: "SessionStart", source: "startup", session_id: `next-${count}`, cwd });

  test.each([
    ["Claude Code", grouped(".claude\\settings.json"), common],
    ["Codex", grouped(".codex\\hooks.json"), common],
    ["Gemini CLI", grouped(".gemini\\settings.json"), common],
    ["Qwen Code", grouped(".qwen\\settings.json"), common],
    [
      "Copilot CLI",
      () => hooksIn(".copilot\\hooks\\handoff.json").sessionStart[0].powershell,
      (cwd) => ({ sessionId: `next-${count}`, source: "new", cwd }),
    ],
    [
      "Cursor",
      () => hooksIn(".cursor\\hooks.json").sessionStart[0].command,
      (cwd) => ({
        hook_event_name: "sessionStart",
        conversation_id: `next-${count}`,
        workspace_roots: [`/c${cwd.slice(1).replaceAll("\\", "/")}`],
      }),
    ],
  ])("the hook of %s runs from PowerShell, reads its input and delivers the baton", (_, command, inputFor) => {
    const { cwd } = addProject();
    expect(windows.handoff(["baton", "begin", "Próximo: 运费"], { cwd }).code).toBe(0);
    const { code, stdout, stderr } = windows.inPowerShell(command(), { input: JSON.stringify(inputFor(cwd)) });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toMatch(/^[ -~]+\s*$/);
    expect(JSON.stringify(JSON.parse(stdout))).toContain("Próximo: 运费");
  });

  test("in Bash, the hook of Claude Code reaches the script with its input", () => {
    const cwd = join(windows.scratch.folder, "bash");
    const launcher = join(cwd, LAUNCHER.replaceAll("\\", "/"));
    cpSync(windows.local(LAUNCHER), launcher, {
      recursive: true,
      filter: (path) => !path.endsWith("launcher/handoff"),
    });
    symlinkSync("/bin/echo", join(launcher, "handoff"));
    const command = `${grouped(".claude\\settings.json")()}; cat`;
    expect(spawnSync("bash", ["-c", command], { cwd, input: "{}", encoding: "utf8" })).toMatchObject({
      stdout: "hook --agent claude-code\n{}",
      stderr: "",
    });
  });

  test("an MCP client saves through the launcher", () => {
    const { cwd, id, path } = addProject();
    const { command, args } = JSON.parse(windows.read(`${HOME}\\.claude.json`)).mcpServers.handoff;
    const clientInfo = { name: "claude-code", version: "2" };
    const messages = [
      { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
      { method: "notifications/initialized" },
      { id: 2, method: "tools/call", params: { name: "handoff_save", arguments: { session: id } } },
    ];
    const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
    const { stdout, stderr } = windows.run(command, args, { cwd, input, replies: 2 });
    expect(stderr).toBe("");
    const [opening, saved] = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).result);
    expect(opening.serverInfo.name).toBe("handoff");
    expect(saved.structuredContent.handoff_path).toBe(path);
    expect(windows.read(path)).toContain(DIRECTION);
  });

  test("a save waits for a program that has the handoff open", () => {
    const { cwd, path } = addProject();
    windows.handoff(["save"], { cwd });
    const save = (goal, ms) => windows.handoff(["save", "--goal", goal], { cwd, hold: { path, ms } });
    expect(save("Ship on Friday", 4_500)).toMatchObject({ code: 0 });
    expect(windows.read(path)).toContain("Goal: Ship on Friday");
    expect(save("Ship on Monday", 25_000)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("HANDOFF-checkout.md"),
    });
    expect(windows.read(path)).toContain("Goal: Ship on Friday");
  });

  test("a git.exe in the project is not run", () => {
    const { cwd } = addProject();
    // Node under that name leaves a mark if it is ever started.
    cpSync(windows.local(NODE), join(windows.local(cwd), "git.exe"));
    windows.write(cwd, { "mark.cjs": 'require("fs").writeFileSync(__dirname + "/ran", "")' });
    const script = `process.env.NODE_OPTIONS = "--require ./mark.cjs"; process.argv = ["", "", "save"]; require(${JSON.stringify(CLI)})`;
    expect(windows.run(NODE, ["-e", script], { cwd }).code).toBe(0);
    expect(existsSync(join(windows.local(cwd), "ran"))).toBe(false);
  });

  test("set up from the editor, the launcher uses a Node that the editor's updater will not end", () => {
    const editor = String.raw`${HOME}\Code.exe`;
    cpSync(windows.local(NODE), windows.local(editor));
    expect(windows.handoff(["uninstall", ...AGENTS, "--yes"]).code).toBe(0);
    expect(windows.run(editor, [CLI, "install", "codex", "--yes"]).code).toBe(0);
    expect(windows.read(`${LAUNCHER}\\handoff.cmd`)).toContain(`set "runtime=${NODE}"`);
  });
});
