// What a test in test/vscode imports. docs/contributing.md has an example.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, inject } from "vitest";
import { hostActions } from "./host";
import { launch } from "./launch";
import { projectActions } from "./projects";
import { screenActions } from "./screen";
import { PATIENCE_MS, until } from "./until";

export { until };

/** VS Code shows at most three notifications in this time, and puts the rest straight under the bell. */
const TOAST_WINDOW_MS = 800;

async function connect(machine) {
  const browser = await chromium.connectOverCDP(machine.endpoint, { timeout: 4 * PATIENCE_MS });
  const page = await until(() => browser.contexts()[0]?.pages()[0], "the editor's window");
  page.setDefaultTimeout(PATIENCE_MS);
  const host = hostActions(machine);
  const editor = { machine, page, ...host, ...screenActions(page, host), ...projectActions(machine, host) };
  await editor.setViewport(1440);
  await until(() => host.execute("handoff.refresh").then(() => true), "Handoff to activate", 4 * PATIENCE_MS);
  return { editor, disconnect: () => browser.close() };
}

/** Undoes all that a test may have left open, so that the next one starts from a plain window. */
async function tidy(editor) {
  if (await editor.notification("").isVisible()) await sleep(TOAST_WINDOW_MS);
  while (await editor.dialog.isVisible()) await editor.page.keyboard.press("Escape");
  await editor.host(async (vscode, _, { state, subscriptions }) => {
    const run = vscode.commands.executeCommand;
    const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await run("workbench.action.closeQuickOpen");
    await vscode.window.tabGroups.close(tabs().filter((tab) => !tab.isDirty));
    for (let left = tabs().length; left > 0; left--) await run("workbench.action.revertAndCloseActiveEditor");
    for (const terminal of vscode.window.terminals) terminal.dispose();
    for (const subscription of subscriptions.splice(0).reverse()) await subscription.dispose();
    for (const key of Object.keys(state)) Reflect.deleteProperty(state, key);
    await run("notifications.clearAll");
    await run("workbench.action.closePanel");
    await run("workbench.action.closeAuxiliaryBar");
    await run("workbench.action.closeSidebar");
  });
  await editor.setViewport(1440);
}

/**
 * The real editor, for the tests of one file. Its members are there once the tests run.
 * With no options it is the editor that the run shares. `{ trusted: false }`, `{ empty: true }` or `{ vsix: () => path }` starts another.
 */
export function useEditor(options = undefined) {
  const editor = {};
  const cleanUps = [];

  beforeAll(async () => {
    const own = options && (await launch(inject("programs"), { ...options, vsix: await options.vsix?.() }));
    if (own) cleanUps.push(own.stop);
    const connection = await connect(own?.machine ?? inject("machine"));
    cleanUps.push(connection.disconnect);
    Object.assign(editor, connection.editor);
  });

  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`failed/${task.name.replace(/\W+/g, "-").slice(0, 80)}`);
    await tidy(editor);
  });

  afterAll(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  });

  return editor;
}
