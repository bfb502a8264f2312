import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { beforeEach, describe, expect, test } from "vitest";
import { agentsWith, setupOf } from "../../../src/agents";
import { BUNDLES, launcherBatch, launcherIn } from "../../../src/agents/setup/launcher";
import { applySetup, refreshSetup } from "../../../src/features/setup/apply";
import { changesNothing, planSetup } from "../../../src/features/setup/plan";
import { describePlan } from "../../../src/features/setup/wording";
import { createPorts } from "../../../src/hosts/machine/ports";
import { createScratch, writeTree } from "../../support/scratch";

const SKILL = ".claude/skills/handoff/SKILL.md";

const OWN_SETTINGS = {
  ".claude/settings.json":
    '{\n  // mine\n  "model": "opus",\n  "hooks": {\n    "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }], /* loud */\n    "PreCompact": []\n  },\n}\n',
  ".claude.json": '{"numStartups":3,"mcpServers":{"db":{"command":"db"}}}',
  ".codex/config.toml": '# mine\r\nmodel = "x" # why\r\n\r\n[mcp_servers.db]\r\ncommand = "db"\r\n# last',
  ".codex/hooks.json": "",
  ".gemini/settings.json": '\ufeff{\r\n\t"ui": { "theme": "日本" } // mine\r\n}\r\n',
  ".copilot/mcp-config.json": '{\n  "mcpServers": {}\n}\n',
};

let scratch, ports, runtime;

beforeEach(() => {
  scratch = createScratch();
  ports = createPorts({ variables: scratch.variables });
  runtime = release("1.0.0");
});

function release(version) {
  const packageFolder = join(scratch.folder, `handoff-${version}`);
  writeTree(packageFolder, Object.fromEntries(BUNDLES.map((name) => [`dist/${name}`, `// ${version}`])));
  writeTree(packageFolder, { [`dist/shared-${version.replaceAll(".", "_")}.js`]: "" });
  return { packageFolder, version, executable: process.execPath };
}

const install = (agents, more) => applySetup(ports, { action: "install", agents, runtime, ...more });
const uninstall = (agents) => applySetup(ports, { action: "uninstall", agents, runtime });
const read = (name) => readFileSync(join(scratch.home, name), "utf8");
const state = (...names) => join(scratch.variables.HANDOFF_HOME, ...names);

function homeFiles() {
  const files = readdirSync(scratch.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map((entry) => relative(scratch.home, join(entry.parentPath, entry.name)));
  return Object.fromEntries(names.map((name) => [name, read(name)]));
}

describe.each([
  ["an empty home", {}],
  ["a home with settings and comments", OWN_SETTINGS],
])("in %s", (_, files) => {
  beforeEach(() => writeTree(scratch.home, files));

  test("a plan writes nothing", async () => {
    const before = homeFiles();
    const plan = await planSetup(ports, { action: "install", agents: agentsWith("setup"), runtime });
    expect(plan.changes).toHaveLength(21);
    expect(homeFiles()).toEqual(before);
    expect(existsSync(state())).toBe(false);
  });

  test("a second install changes nothing", async () => {
    await install(agentsWith("setup"));
    const installed = homeFiles();
    expect(changesNothing(await install(agentsWith("setup")))).toBe(true);
    expect(homeFiles()).toEqual(installed);
  });

  test("uninstall gives back every byte, and the launcher goes with the last agent", async () => {
    const before = homeFiles();
    await install(agentsWith("setup"));
    await uninstall(agentsWith("setup").filter((agent) => agent !== "copilot"));
    expect(existsSync(state("launcher", "handoff"))).toBe(true);
    await uninstall(["copilot"]);
    expect(homeFiles()).toEqual(before);
    expect(existsSync(state("launcher"))).toBe(false);
  });
});

test("install keeps other settings, hooks and comments, and a copy of each file", async () => {
  writeTree(scratch.home, OWN_SETTINGS);
  const { backupFolder } = await install(agentsWith("setup"));

  const settings = read(".claude/settings.json");
  expect(settings).toMatch(/\/\/ mine[^]*\/\* loud \*\//);
  expect(parse(settings).hooks.Stop.map(({ hooks }) => hooks[0].command)).toEqual([
    "say done",
    expect.stringContaining("hook --agent claude-code"),
  ]);
  expect(Object.keys(JSON.parse(read(".claude.json")).mcpServers)).toEqual(["db", "handoff"]);
  expect(read(".codex/config.toml").startsWith(OWN_SETTINGS[".codex/config.toml"])).toBe(true);
  expect(parseToml(read(".codex/config.toml")).mcp_servers.handoff.args.at(-1)).toBe("mcp");
  expect(readFileSync(join(backupFolder, "gemini", "settings.json"), "utf8")).toBe(
    OWN_SETTINGS[".gemini/settings.json"],
  );
});

test("uninstall keeps what was added since, even inside Handoff's own hook group", async () => {
  await install(["claude-code", "codex"]);
  const settings = JSON.parse(read(".claude/settings.json"));
  settings.hooks.Stop[0].hooks.push({ type: "command", command: "say done" });
  const approval = '\n[mcp_servers.handoff.tools.handoff_save]\napproval_mode = "approve"\n';
  writeTree(scratch.home, {
    ".claude/settings.json": JSON.stringify({ ...settings, model: "opus" }, undefined, 2),
    ".codex/config.toml": `${read(".codex/config.toml")}${approval}\n# about tui\n[tui]\nx = 1\n`,
  });
  await uninstall(["claude-code", "codex"]);
  expect(JSON.parse(read(".claude/settings.json"))).toEqual({
    hooks: { Stop: [{ hooks: [{ type: "command", command: "say done" }] }] },
    model: "opus",
  });
  expect(read(".codex/config.toml").trim()).toBe("# about tui\n[tui]\nx = 1");
});

test.each([
  ["claude-code", ".claude/settings.json", '{ "model": '],
  ["claude-code", ".claude/settings.json", '{ "hooks": { "Stop": {} } }'],
  ["claude-code", ".claude/settings.json", '{ "hooks": {}, "hooks": {} }'],
  ["claude-code", ".claude.json", "[]"],
  ["codex", ".codex/config.toml", "model = "],
  ["codex", ".codex/config.toml", 'mcp_servers = { db = { command = "db" } }'],
  ["gemini", ".gemini/settings.json", Buffer.from("\ufeff{}", "utf16le")],
  ["copilot", ".copilot/mcp-config.json", '{ "mcpServers": 1 }'],
])("%s is refused, and nothing is written, when %s holds %j", async (agent, name, content) => {
  writeTree(scratch.home, { [name]: content });
  const before = homeFiles();
  const failure = { code: "broken-config", path: join(scratch.home, name) };
  await expect(install([agent])).rejects.toMatchObject({ failure });
  expect(homeFiles()).toEqual(before);
});

describe("someone's own /handoff", () => {
  test.each([SKILL, ".claude/commands/handoff.md"])("in %s stays, and the rest is installed", async (name) => {
    writeTree(scratch.home, { [name]: "Mine" });
    const { kept, changes } = await install(["claude-code"]);
    expect(kept).toEqual([{ agent: "claude-code", kind: "skill", path: join(scratch.home, name) }]);
    expect(changes).toHaveLength(2);
    await uninstall(["claude-code"]);
    expect(read(name)).toBe("Mine");
  });

  test("is replaced when they ask, and comes back on uninstall", async () => {
    writeTree(scratch.home, { [SKILL]: "Mine", ".claude/skills/handoff/extract.py": "pass" });
    const before = homeFiles();
    await install(["claude-code"], { replaceSkills: ["claude-code"] });
    expect(read(SKILL)).toContain("Written by Handoff");
    await uninstall(["claude-code"]);
    expect(homeFiles()).toEqual(before);
  });

  test("includes Handoff's skill once they have edited it", async () => {
    await install(["claude-code"]);
    const edited = read(SKILL).replace("# Handoff", "# Handoff, my way");
    writeTree(scratch.home, { [SKILL]: edited });
    await install(["claude-code"]);
    await refreshSetup(ports, release("1.1.0"));
    await uninstall(["claude-code"]);
    expect(read(SKILL)).toBe(edited);
  });
});

test("another MCP server named handoff is neither replaced nor removed", async () => {
  const files = {
    ".claude.json": '{"mcpServers":{"handoff":{"command":"x"}}}',
    ".codex/config.toml": '[mcp_servers.handoff]\ncommand = "x"\n',
  };
  writeTree(scratch.home, files);
  expect((await install(["claude-code", "codex"])).kept.map(({ kind }) => kind)).toEqual(["mcp", "mcp"]);
  await uninstall(["claude-code", "codex"]);
  expect(homeFiles()).toMatchObject(files);
});

test.skipIf(process.platform === "win32")("a linked settings file stays a link and keeps its mode", async () => {
  writeTree(scratch.folder, { "dotfiles/claude.json": "{}\n" });
  const target = join(scratch.folder, "dotfiles", "claude.json");
  chmodSync(target, 0o640);
  symlinkSync(target, join(scratch.home, ".claude.json"));
  await install(["claude-code"]);
  expect(lstatSync(join(scratch.home, ".claude.json")).isSymbolicLink()).toBe(true);
  expect([statSync(target).mode & 0o777, readFileSync(target, "utf8")]).toEqual([
    0o640,
    expect.stringContaining("handoff"),
  ]);
});

test("each agent's own variable moves its folder", async () => {
  const names = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"];
  names.push("XDG_CONFIG_HOME", "CURSOR_CONFIG_DIR", "QWEN_HOME", "PI_CODING_AGENT_DIR", "CLINE_DIR");
  const moved = Object.fromEntries(names.map((name) => [name, join(scratch.folder, name)]));
  ports = createPorts({ variables: { ...scratch.variables, ...moved } });
  await install(agentsWith("setup"));
  expect(Object.keys(homeFiles())).toEqual([".gitconfig"]);
  expect(existsSync(join(moved.CLAUDE_CONFIG_DIR, ".claude.json"))).toBe(true);
});

test("moving the state folder changes the entries and doubles none", async () => {
  await install(agentsWith("setup"));
  const before = homeFiles();
  ports = createPorts({ variables: { ...scratch.variables, HANDOFF_HOME: `${state()}2` } });
  await install(agentsWith("setup"));
  for (const [name, text] of Object.entries(homeFiles())) {
    const moved = text.replaceAll("state2", "state");
    // OpenCode's command is a list, which is laid out afresh when it is replaced.
    if (name.endsWith("opencode.json")) expect(parse(moved)).toEqual(parse(before[name]));
    else if (!name.endsWith(".md")) expect(moved).toBe(before[name]);
  }
  expect(read(".codex/config.toml")).toContain("state2");
});

test("the change that is shown holds no key", async () => {
  const key = `ghp_${"a1B2".repeat(9)}`;
  writeTree(scratch.home, { ".claude/settings.json": `{\n  "token": "${key}"\n}` });
  const shown = describePlan(await planSetup(ports, { action: "install", agents: ["claude-code"], runtime }));
  expect(shown).toMatch(/^\+ +"SessionStart"/m);
  expect(shown).not.toContain(key);
});

describe("after an update", () => {
  const copied = () => readFileSync(state("runtime", "dist", "cli.js"), "utf8");

  test("nothing is written unless an agent is set up", async () => {
    expect(await refreshSetup(ports, runtime)).toBe(false);
    expect(existsSync(state())).toBe(false);
  });

  test("the copy is renewed and no settings change, but an older release leaves it alone", async () => {
    await install(agentsWith("setup"));
    const before = homeFiles();
    expect(await refreshSetup(ports, runtime)).toBe(false);
    expect(await refreshSetup(ports, release("1.10.0"))).toBe(true);
    expect(await refreshSetup(ports, release("1.9.0"))).toBe(false);
    expect([copied(), homeFiles()]).toEqual(["// 1.10.0", before]);
  });

  test("the shared files of the last release stay for servers that still run, and older ones go", async () => {
    await install(["codex"]);
    await refreshSetup(ports, release("1.1.0"));
    await refreshSetup(ports, release("1.2.0"));
    const shared = readdirSync(state("runtime", "dist")).filter((name) => name.startsWith("shared-"));
    expect(shared).toEqual(["shared-1_1_0.js", "shared-1_2_0.js"]);
  });

  test("the launcher moves to the editor's new executable once the old one is gone", async () => {
    await install(["codex"], { runtime: { ...runtime, executable: join(scratch.folder, "old-editor") } });
    await refreshSetup(ports, runtime);
    expect(readFileSync(state("launcher", "handoff"), "utf8")).toContain(process.execPath);
  });
});

test("on Windows each agent gets a command for its own shell", () => {
  const stateFolder = String.raw`C:\Users\O'Neil Jr\handoff`;
  const added = (agent, kind) =>
    setupOf(agent)
      .parts({ home: scratch.home, variables: {} }, launcherIn(stateFolder, "win32"))
      .find((part) => part.kind === kind)
      .add(undefined);
  const stop = (agent, event) => JSON.parse(added(agent, "hooks")).hooks[event][0].hooks[0].command;

  expect(stop("claude-code", "Stop")).toBe(
    `. "C:/Users/O'Neil Jr/handoff/launcher/handoff.cmd" hook --agent claude-code`,
  );
  expect(stop("gemini", "AfterAgent")).toBe(
    String.raw`& 'C:\Users\O''Neil Jr\handoff\launcher\handoff.cmd' hook --agent gemini`,
  );
  expect(parseToml(added("codex", "mcp")).mcp_servers.handoff.args).toContain(`${stateFolder}\\launcher\\handoff.cmd`);
  expect(launcherBatch({ stateFolder, executable: String.raw`C:\100%\Code.exe`, entry: "" })).toContain(
    'set "runtime=C:\\100%%\\Code.exe"\r\n',
  );
});
