import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { until, useEditor } from "../../test/support/vscode";
import { median } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const MEGABYTES = process.env.HANDOFF_BENCH_QUICK ? 200 : 2000;
const ACTIVATIONS = 11;
/** One of VS Code's own extensions, which the same event activates. */
const BUILT_IN = "Merge Conflict";
const HANDOFF = ".claude/HANDOFF.md";
/** Long enough for what follows an opening: watchers, findings and the second look at the transcript. */
const SETTLING_MS = 5000;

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

/** The same, for the part of `work` before a tab opens and for the rest. */
async function longestBlocksAroundTab(work) {
  const after = await longestBlock(async () => {
    await editor.host((vscode, _, { state }) => {
      const listener = vscode.window.tabGroups.onDidChangeTabs(() => {
        listener.dispose();
        // A block is recorded only once it is over.
        setTimeout(() => ((state.beforeTab = state.delays.max / 1e6), state.delays.reset()), 2);
      });
    });
    await work();
  });
  return { before: await editor.host((_, __, { state }) => state.beforeTab), after };
}

/** The longest block when a Markdown file that is no handoff opens in the text editor. */
async function blockOfOpening(scratch, name, text) {
  scratch.write({ [name]: text });
  const block = await longestBlock(async () => {
    await editor.openText(join(scratch.project, name));
    await delay(SETTLING_MS);
  });
  await editor.execute("workbench.action.closeAllEditors");
  return block;
}

/** A whole Save: until its editor shows the LOG, the Problems panel has the findings, and all is quiet. */
async function saveAndSettle() {
  await editor.execute("handoff.save");
  await editor.webview(".card");
  await editor.page.locator('[id="status.problems"]', { hasText: /[1-9]/ }).waitFor();
  await delay(SETTLING_MS);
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

/** Runs in the host, and adds up two spans of VS Code's own marks. Its report also counts the extensions that load alongside. */
function timeInOwnCode() {
  const marks = globalThis.MonacoPerformanceMarks.getMarks();
  const at = (event) => marks.find(({ name }) => name === `code/extHost/${event}/handoff.handoff`).startTime;
  return (
    at("didLoadExtensionCode") - at("willLoadExtensionCode") + at("didActivateExtension") - at("willActivateExtension")
  );
}

test("activation", async () => {
  const activationOf = async (name) => {
    const row = editor.page.locator(".runtime-extensions-editor .extension", { hasText: name });
    return Number(/Activation: (\d+)ms/.exec(await row.innerText())[1]);
  };
  const [times, builtInTimes, ownTimes] = [[], [], []];
  for (let round = 0; round < ACTIVATIONS; round++) {
    rmSync(editor.machine.variables.HANDOFF_TEST_DRIVER);
    await editor.page.reload();
    await until(() => editor.host((vscode) => vscode.extensions.getExtension("handoff.handoff").isActive));
    await editor.execute("workbench.action.showRuntimeExtensions");
    times.push(await activationOf("Handoff"));
    builtInTimes.push(await activationOf(BUILT_IN));
    ownTimes.push(await editor.host(timeInOwnCode));
    await editor.execute("workbench.action.closeAllEditors");
  }
  const baseline = { name: BUILT_IN, value: median(builtInTimes) };
  figures.push(
    { name: "activation: loading the code and activate()", value: median(ownTimes), unit: "ms", limit: 100 },
    { name: "activation, as VS Code reports it", value: median(times), unit: "ms", baseline, limit: 100 },
  );
});

test("a large save", async () => {
  const scratch = await editor.openProject((scratch) => scratch.commit({}));
  const idle = { name: "idle", value: await longestBlock(() => delay(SETTLING_MS)) };

  // Written aside and moved in, so that nothing has been read when the save starts.
  await editor.configure("handoff.meter.enabled", false);
  const name = "00000000-0000-4000-8000-000000000000.jsonl";
  const store = join(scratch.home, ".claude", "projects", scratch.project.replace(/[^a-z0-9]/gi, "-"));
  new TranscriptWriter(join(scratch.folder, name), scratch.project).growTo(MEGABYTES * 1e6);
  mkdirSync(store, { recursive: true });
  renameSync(join(scratch.folder, name), join(store, name));

  const cancelled = editor.execute("handoff.save");
  const cancel = editor.notification("Saving the handoff").getByRole("button", { name: "Cancel" });
  await cancel.hover();
  const clicked = performance.now();
  await editor.page.mouse.down().then(() => editor.page.mouse.up());
  await cancelled;
  figures.push({ name: `Cancel during a ${MEGABYTES} MB save`, value: performance.now() - clicked, unit: "ms" });

  // VS Code's own Markdown extension shares the host, and works on any such file. As plain text, the file escapes it.
  await editor.configure("files.associations", { "*.md": "plaintext" });
  let steps;
  const { before, after } = await longestBlocksAroundTab(async () => (steps = await progressSteps(saveAndSettle)));
  expect(steps, "lengths of the progress bar").toBeGreaterThan(1);
  await editor.execute("workbench.action.closeAllEditors");
  const asText = {
    name: "its text as a .txt",
    value: await blockOfOpening(scratch, "plain.txt", scratch.read(HANDOFF)),
  };
  figures.push(
    { name: `progress bar moves in a ${MEGABYTES} MB save`, value: steps, unit: "times" },
    { name: `host blocked in a ${MEGABYTES} MB save`, value: before, unit: "ms", baseline: idle, limit: 50 },
    { name: "host blocked as the saved handoff opens", value: after, unit: "ms", baseline: asText },
  );

  // What that extension costs by itself, and then the same save with it at work.
  await editor.configure("files.associations", undefined);
  const loading = await blockOfOpening(scratch, "first.md", "# Notes\n");
  const plain = await blockOfOpening(scratch, "plain.md", scratch.read(HANDOFF));
  rmSync(join(scratch.project, ".claude"), { recursive: true });
  const withMarkdown = await longestBlock(saveAndSettle);
  const baseline = { name: "its text as a plain .md", value: plain };
  figures.push(
    { name: "both, with VS Code's Markdown extension", value: withMarkdown, unit: "ms", baseline },
    { name: "that extension loading, for a one-line .md", value: loading, unit: "ms" },
  );
});
