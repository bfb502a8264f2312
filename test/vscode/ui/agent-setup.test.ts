import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeTree } from "../../support/scratch";
import { useEditor } from "../../support/vscode";

const editor = useEditor();
const SETTINGS = '{\n  // mine\n  "model": "opus"\n}\n';

const openWithClaude = (more = {}) =>
  editor.openProject((scratch) => {
    scratch.commit({ "README.md": "A shop.\n" });
    writeTree(scratch.home, { ".claude/settings.json": SETTINGS, ...more });
  });

const shownText = () => editor.host((vscode) => vscode.window.activeTextEditor?.document.getText() ?? "");

/** Starts a command and takes the agents that it suggests. */
async function acceptSuggestedAgents(command, prompt) {
  await editor.start(command);
  const rows = await editor.quickPickRows(prompt);
  await editor.quickInput.getByRole("button", { name: "OK" }).click();
  return rows;
}

test("Set Up Agents shows the change first, installs hooks that need no Node, and can be removed", async () => {
  const scratch = await openWithClaude();
  const settings = () => readFileSync(join(scratch.home, ".claude", "settings.json"), "utf8");

  const rows = await acceptSuggestedAgents("handoff.setUpAgents", "Pick the agents to set up");
  expect(rows.join("\n")).toMatch(/Claude Code\s*found on this machine[^]*Codex\s*not found/);
  await editor.quickPickRows("Make these changes to set up Claude Code?");
  expect(await shownText()).toMatch(/^\+ +"SessionStart"/m);
  expect(settings()).toBe(SETTINGS);
  await editor.screenshot("agent-setup");
  await editor.pick("Apply the Changes");
  await editor.notification("Handoff is set up in Claude Code").waitFor();

  const launcher = join(scratch.variables.HANDOFF_HOME, "launcher", "handoff");
  expect(readFileSync(launcher, "utf8")).toContain(await editor.host(() => process.execPath));
  if (process.platform !== "win32") {
    const env = { HOME: scratch.home, PATH: scratch.project };
    const { stdout } = spawnSync(launcher, ["doctor", "--json"], { cwd: scratch.project, env, encoding: "utf8" });
    expect(JSON.parse(stdout).problems).toEqual([]);
  }
  await editor.execute("handoff.doctor");
  expect(await shownText()).toMatch(/Claude Code: set up[^]*No problem was found/);

  await acceptSuggestedAgents("handoff.removeAgentSetup", "Pick the agents to remove Handoff from");
  await editor.quickPickRows("Make these changes to remove Handoff from Claude Code?");
  await editor.pick("Apply the Changes");
  await editor.notification("Handoff was removed from Claude Code").waitFor();
  expect([settings(), existsSync(launcher)]).toEqual([SETTINGS, false]);
});

test("someone's own skill is asked about, and Cancel changes nothing", async () => {
  const scratch = await openWithClaude({ ".claude/skills/handoff/SKILL.md": "Mine" });
  await acceptSuggestedAgents("handoff.setUpAgents", "Pick the agents to set up");
  await editor.dialog.getByRole("button", { name: "Keep Mine" }).click();
  await editor.quickPickRows("Make these changes to set up Claude Code?");
  expect(await shownText()).not.toContain("SKILL.md");
  await editor.pick("Cancel");
  await expect.poll(shownText).toBe("");
  expect(readFileSync(join(scratch.home, ".claude", "settings.json"), "utf8")).toBe(SETTINGS);
  expect(existsSync(join(scratch.variables.HANDOFF_HOME, "launcher"))).toBe(false);
});

test("the editor lists Handoff's MCP server, starts it and finds its tools", async () => {
  await openWithClaude();
  await editor.start("workbench.mcp.listServer");
  await editor.quickPickRows("Select an MCP Server");
  await editor.pick("Handoff");
  await editor.pick("Start Server");
  const tools = () => editor.host((vscode) => vscode.lm.tools.map(({ name }) => name).join(" "));
  await expect.poll(tools).toContain("memory_handoff_begin");
});
