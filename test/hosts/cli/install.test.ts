import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { commandFiles } from "../../../src/agents/setup/launcher";
import { CLI, runCli } from "../../support/cli";
import { createScratch, writeTree } from "../../support/scratch";

let scratch;

beforeEach(() => {
  scratch = createScratch();
  scratch.variables.HANDOFF_HOME = join(scratch.folder, "Ana's $state");
});

const handoff = (...args) => runCli(scratch, args);
const read = (name) => readFileSync(join(scratch.home, name), "utf8");
const problems = async () => (await handoff("doctor", "--json")).json().problems.map(({ code }) => code);

test("with no terminal the change is shown, nothing is written, and --yes is named", async () => {
  const { code, stdout, stderr } = await handoff("install", "claude-code");
  expect(code).toBe(3);
  expect(stdout).toMatch(/^\+ +"SessionStart"/m);
  expect(stderr).toContain("--yes");
  expect((await handoff("install", "claude-code", "--dry-run")).code).toBe(0);
  expect([existsSync(join(scratch.home, ".claude")), existsSync(scratch.variables.HANDOFF_HOME)]).toEqual([
    false,
    false,
  ]);
});

test("what is already done needs no answer", async () => {
  expect(await handoff("uninstall", "codex")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("nothing to remove"),
  });
  await handoff("install", "codex", "--yes");
  expect(await handoff("install", "codex")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("already set up"),
  });
  expect((await handoff("uninstall", "codex")).code).toBe(3);
});

test("--yes keeps someone's own skill, and only --force replaces it", async () => {
  const skill = ".claude/skills/handoff/SKILL.md";
  writeTree(scratch.home, { [skill]: "Mine" });
  expect((await handoff("install", "claude", "--yes")).stderr).toContain("--force");
  expect(read(skill)).toBe("Mine");
  await handoff("install", "claude", "--yes", "--force");
  expect(read(skill)).toContain("name: handoff");
});

test("an unknown agent and a config that does not parse are bad input", async () => {
  expect((await handoff("install", "typewriter", "--yes")).code).toBe(2);
  writeTree(scratch.home, { ".gemini/settings.json": "{ oops" });
  expect(await handoff("install", "gemini", "--yes")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("settings.json"),
  });
});

test("doctor says what is installed, found and broken", async () => {
  scratch.addSessions("codex");
  await handoff("install", "claude-code", "--yes");
  const { stdout } = await handoff("doctor");
  expect(stdout).toMatch(
    /Sessions found: Codex 1[^]*Claude Code: set up[^]*Codex: found in[^]*Gemini CLI: not found[^]*No problem/,
  );

  rmSync(join(scratch.home, ".claude", "settings.json"));
  rmSync(join(scratch.variables.HANDOFF_HOME, "runtime"), { recursive: true });
  writeTree(scratch.home, { ".codex/config.toml": "model =" });
  expect(await problems()).toEqual(["incomplete", "failure", "launcher-missing"]);
  await handoff("install", "claude-code", "--yes");
  expect(await problems()).toEqual(["failure"]);
});

describe.skipIf(process.platform === "win32")("the installed hook", () => {
  /** Installs from a folder and with a runtime that the test can then take away, as an update does. */
  function installFromEditor() {
    const extension = join(scratch.folder, "My Editor", "handoff-0.1.0");
    for (const name of commandFiles(readdirSync(join(CLI, ".."))))
      cpSync(join(CLI, "..", name), join(extension, "dist", name));
    spawnSync(process.execPath, [join(extension, "dist", "cli.js"), "install", "claude-code", "--yes"], {
      env: scratch.variables,
    });
    rmSync(extension, { recursive: true });
  }

  function runInstalledHook(PATH) {
    const { command } = JSON.parse(read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
    const input = JSON.stringify({
      hook_event_name: "SessionStart",
      source: "startup",
      session_id: "a",
      cwd: scratch.project,
    });
    return spawnSync("/bin/sh", ["-c", command], { input, env: { HOME: scratch.home, PATH }, encoding: "utf8" });
  }

  function loseRuntime() {
    const launcher = join("launcher", "handoff");
    const text = readFileSync(join(scratch.variables.HANDOFF_HOME, launcher), "utf8");
    writeTree(scratch.variables.HANDOFF_HOME, { [launcher]: text.replace(process.execPath, "/gone/editor") });
  }

  beforeEach(async () => {
    installFromEditor();
    await handoff("baton", "begin", "Shipping is next.");
  });

  test("runs with no Node on PATH, after the extension's folder has gone", () => {
    expect(runInstalledHook(scratch.project).stdout).toContain("Shipping is next.");
  });

  test("falls back to Node when the editor has gone, and with neither still succeeds", () => {
    loseRuntime();
    expect(runInstalledHook(scratch.project)).toMatchObject({ status: 0, stdout: "" });
    symlinkSync(process.execPath, join(scratch.project, "node"));
    expect(runInstalledHook(scratch.project).stdout).toContain("Shipping is next.");
  });
});
