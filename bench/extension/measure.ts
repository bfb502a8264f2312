import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { until, useEditor } from "../../test/support/vscode";
import { median } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const MEGABYTES = process.env.HANDOFF_BENCH_QUICK ? 200 : 2000;
const ACTIVATIONS = 3;

const editor = useEditor();
const figures = [];
afterAll(() => writeFileSync(process.env.HANDOFF_BENCH_FIGURES, JSON.stringify(figures)));

/** The longest that the extension host's event loop was held up during `work`, in milliseconds. */
async function longestBlock(work) {
  await editor.host((_, __, { require, state }) => {
    state.delays = require("node:perf_hooks").monitorEventLoopDelay({ resolution: 1 });
    state.delays.enable();
  });
  await work();
  return editor.host((_, __, { state }) => (state.delays.disable(), state.delays.max / 1e6));
}

/** How many different lengths the bars of notifications were drawn at during `work`. */
async function progressSteps(work) {
  const watch = await editor.page.evaluateHandle(() => {
    const widths = new Set();
    const observer = new MutationObserver((changes) => {
      for (const { target } of changes) {
        if (target.matches(".notifications-toasts .discrete .progress-bit")) widths.add(target.style.width);
      }
    });
    observer.observe(document.body, { subtree: true, attributeFilter: ["style"] });
    return { widths, observer };
  });
  await work();
  return watch.evaluate(({ widths, observer }) => {
    observer.disconnect();
    return [...widths].filter((width) => Number.parseFloat(width) > 0).length;
  });
}

test("activation", async () => {
  const times = [];
  for (let round = 0; round < ACTIVATIONS; round++) {
    rmSync(editor.machine.variables.HANDOFF_TEST_DRIVER);
    await editor.page.reload();
    await until(() => editor.host((vscode) => vscode.extensions.getExtension("handoff.handoff").isActive));
    await editor.execute("workbench.action.showRuntimeExtensions");
    const row = editor.page.locator(".runtime-extensions-editor .extension", { hasText: "Handoff" });
    times.push(Number(/Activation: (\d+)ms/.exec(await row.innerText())[1]));
    await editor.execute("workbench.action.closeAllEditors");
  }
  figures.push({ name: "activation, as VS Code reports it", value: median(times), unit: "ms", limit: 100 });
});

test("a large save", async () => {
  const scratch = await editor.openProject((scratch) => scratch.commit({}));
  const idle = await longestBlock(() => delay(5000));

  // Written aside and moved in, so that nothing has been read when the save starts.
  await editor.configure("handoff.meter.enabled", false);
  const name = "00000000-0000-4000-8000-000000000000.jsonl";
  const store = join(scratch.home, ".claude", "projects", scratch.project.replace(/[^a-z0-9]/gi, "-"));
  new TranscriptWriter(join(scratch.folder, name), scratch.project).growTo(MEGABYTES * 1e6);
  mkdirSync(store, { recursive: true });
  renameSync(join(scratch.folder, name), join(store, name));

  const cancelled = editor.execute("handoff.save");
  const progress = editor.notification("Reading the session");
  await progress.getByRole("button", { name: "Cancel" }).click();
  const clicked = performance.now();
  await cancelled;
  figures.push({ name: `Cancel during a ${MEGABYTES} MB save`, value: performance.now() - clicked, unit: "ms" });

  await editor.host((vscode, _, { state, subscriptions }) => {
    const note = ({ fileName }) => fileName.endsWith("HANDOFF.md") && (state.whenSaved ??= state.delays.max / 1e6);
    subscriptions.push(vscode.workspace.onDidOpenTextDocument(note));
  });
  let steps;
  const opening = await longestBlock(async () => {
    steps = await progressSteps(() => editor.execute("handoff.save"));
    await editor.webview(".card");
  });
  expect(steps, "lengths of the progress bar").toBeGreaterThan(1);
  figures.push({ name: `progress bar moves in a ${MEGABYTES} MB save`, value: steps, unit: "times" });
  const value = await editor.host((_, __, { state }) => state.whenSaved);
  const baseline = { name: "idle", value: idle };
  figures.push(
    { name: `extension host blocked in a ${MEGABYTES} MB save`, value, unit: "ms", baseline, limit: 50 },
    { name: "the same, until its LOG shows in the editor", value: opening, unit: "ms", baseline },
  );
});
