import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { test } from "vitest";
import { editorPage } from "../../test/support/editor-page";
import { DRAFT, ITEMS, logFiles } from "../../test/support/shop-handoff";
import { useEditor } from "../../test/support/vscode";
import { median } from "../measure.mjs";
import { largeHandoff, TYPING_LINE, UNCITED_ID } from "./large-handoff";

const OPENINGS = 11;
const KEYSTROKES = 20;
const FRAMES = 300;

const editor = useEditor();

/** Runs in every frame, and notes when it has first drawn cards, source and the gate's verdict. */
function noteWhenUsable() {
  const timer = setInterval(() => {
    if (![".card", ".cm-line", ".coverage-text"].every((selector) => document.querySelector(selector))) return;
    clearInterval(timer);
    requestAnimationFrame(() => setTimeout(() => (window.usableAt = Date.now())));
  }, 10);
}

/** Opens a different copy each time, so that nothing read for one serves the next. The last stays open. */
async function timeOpenings({ text, items }) {
  const names = Array.from({ length: OPENINGS }, (_, n) => `.claude/HANDOFF-${n}.md`);
  const files = { ...logFiles(items), ...Object.fromEntries(names.map((name) => [name, text])) };
  const { project } = await editor.openProject(({ commit }) => commit(files));
  const times = [];
  let page;
  for (const name of names) {
    await editor.execute("workbench.action.closeAllEditors");
    await delay(1500);
    const started = Date.now();
    await editor.execute("handoff.openEditor", { file: join(project, name) });
    // Looking for the frame any sooner would take processor time from it.
    await delay(1500);
    page = await editorPage(editor, join(project, name));
    times.push((await (await page.frame.waitForFunction(() => window.usableAt)).jsonValue()) - started);
  }
  return { ms: median(times), page };
}

/** Scrolls fast, with a jump every tenth frame, and counts frames that had a gap of over a card's height as drawn. */
async function countBlankFrames(frames) {
  const list = document.querySelector(".log-list");
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.position = "fixed";
  const widestGap = () => {
    const { top, bottom } = list.getBoundingClientRect();
    let [reached, widest] = [top, 0];
    for (const card of list.querySelectorAll(".card")) {
      const box = card.getBoundingClientRect();
      widest = Math.max(widest, Math.min(box.top, bottom) - reached);
      reached = Math.max(reached, box.bottom);
    }
    return Math.max(widest, bottom - reached);
  };
  // Resize observers run last in a frame, just before it is painted.
  let drawn;
  new ResizeObserver(() => drawn?.(widestGap())).observe(probe);
  let blank = 0;
  for (let frame = 1; frame <= frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve));
    list.scrollTop = frame % 10 ? list.scrollTop + 240 : list.scrollHeight * 0.9 * ((frame * 0.0618) % 1);
    probe.style.width = `${frame}px`;
    if ((await new Promise((resolve) => (drawn = resolve))) > 72) blank++;
  }
  return blank;
}

/** From the key going down to the frame that shows the new coverage. */
function timeNextKey() {
  window.keyTime = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - pressed));
    });
    observer.observe(document.querySelector(".coverage-text"), { subtree: true, characterData: true, childList: true });
  });
}

async function timeKeystrokes({ frame, goToLine, keyboard }) {
  await goToLine(TYPING_LINE);
  await keyboard.insertText(` [${UNCITED_ID}`);
  const times = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    await delay(700);
    await frame.evaluate(timeNextKey);
    await keyboard.press(count % 2 ? "Backspace" : "]");
    times.push(await frame.evaluate(() => window.keyTime));
  }
  return times;
}

test("the editor is measured on a small handoff and on a large one", async () => {
  await editor.page.addInitScript(noteWhenUsable);
  const small = await timeOpenings({ text: DRAFT, items: ITEMS });
  const { ms, page } = await timeOpenings(largeHandoff());
  const blank = await page.frame.evaluate(countBlankFrames, FRAMES);
  const keys = await timeKeystrokes(page);
  const baseline = { name: "a 9-item LOG", value: small.ms };
  const figures = [
    { name: "editor usable, 10,000 items and 200 KB", value: ms, unit: "ms", baseline, limit: 1000 },
    { name: `blank frames in ${FRAMES} of fast scrolling`, value: blank, unit: "frames", limit: 0 },
    { name: "keystroke to findings, median", value: median(keys), unit: "ms", limit: 100 },
    { name: `keystroke to findings, worst of ${KEYSTROKES}`, value: Math.max(...keys), unit: "ms" },
  ];
  writeFileSync(process.env.HANDOFF_BENCH_FIGURES, JSON.stringify(figures));
});
