import { expect, test } from "vitest";
import { findExecutable, pathFolders } from "../../../scripts/editor/executables.mjs";
import { useEditor } from "../../support/vscode";

const editor = useEditor();

test("every command in the manifest is registered", async () => {
  const missing = await editor.host(async (vscode) => {
    const registered = await vscode.commands.getCommands();
    const { commands } = vscode.extensions.getExtension("handoff.handoff").packageJSON.contributes;
    return commands.map(({ command }) => command).filter((command) => !registered.includes(command));
  });
  expect(missing).toEqual([]);
});

test("the editor under test has a scratch home and can find no agent client", async () => {
  await editor.openProject();
  const { home, path } = await editor.host((_, __, { require }) => ({
    home: require("node:os").homedir(),
    path: process.env.PATH,
  }));
  expect(home).toBe(editor.machine.variables.HOME);
  expect(findExecutable(["claude", "codex", "gemini", "copilot"], pathFolders(path))).toBeUndefined();
});
