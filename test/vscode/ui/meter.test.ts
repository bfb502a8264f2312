import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addSample } from "../../support/sample";
import { writeTree } from "../../support/scratch";
import { toLines } from "../../support/sessions";
import { useEditor } from "../../support/vscode";
import { pasted } from "../../support/vscode/clipboard";

const editor = useEditor();
const meter = () => editor.statusBar.locator('[id$="handoff.meter"]');
const shows = (text) => expect.poll(async () => (await meter().allInnerTexts()).join().trim()).toMatch(text);
const suggestion = () => editor.notification("has grown long");

const row = (type, payload) => ({ timestamp: new Date().toISOString(), type, payload });
const turn = (message, total_tokens) => [
  row("event_msg", { type: "user_message", message }),
  row("event_msg", {
    type: "token_count",
    info: { last_token_usage: { total_tokens }, model_context_window: 200_000 },
  }),
];

/** Opens a project with a new Codex session. Returns a function that appends rows to it. */
async function openSession(...rows) {
  const id = randomUUID();
  const name = `.codex/sessions/2026/12/25/rollout-2026-12-25T04-00-00-${id}.jsonl`;
  const { home } = await editor.openProject((scratch) => {
    scratch.commit({});
    writeTree(scratch.home, { [name]: toLines([row("session_meta", { id, cwd: scratch.project }), ...rows]) });
  });
  return (...more) => appendFileSync(join(home, name), toLines(more));
}

/** Leaves the pointer elsewhere, as an open tooltip covers the notifications. */
async function tooltip() {
  const hover = editor.page.locator(".workbench-hover", { hasText: "Compactions" });
  await meter().hover();
  const text = await hover.innerText();
  await editor.screenshot("meter/tooltip");
  await editor.page.mouse.move(0, 0);
  await hover.waitFor({ state: "hidden" });
  return text;
}

test("it follows the live session, and suggests a save once", async () => {
  const append = await openSession(...turn("Add **discount** [codes](command:x)", 30_000));
  await shows("30k · 15%");
  expect(await tooltip()).toMatch(/Add.\*\*discount\*\*.\[codes\]\(command:x\).*directions:.1.*Compact.once/s);
  expect(await suggestion().count()).toBe(0);

  append(row("compacted", {}), ...turn("Go on", 152_000));
  await shows("152k · 76%");
  await editor.screenshot("meter/suggestion");
  await suggestion().getByRole("button", { name: "Dismiss" }).click();
  expect(await tooltip()).toMatch(/Compactions:.1.*directions:.2.*Advice:.Hand.off/s);

  append(...turn("And on", 160_000));
  await shows("160k · 80%");
  expect(await suggestion().count()).toBe(0);
});

test("after a save from its suggestion, it advises clearing and copies the command", async () => {
  const append = await openSession();
  const changes = { "src/cart.js": { type: "add" } };
  append(...turn("Add codes", 130_000), row("event_msg", { type: "patch_apply_end", call_id: "1", changes }));
  await suggestion().getByRole("button", { name: "Save Handoff" }).click();
  await expect.poll(editor.activeTab).toMatchObject({ viewType: "handoff.editor" });
  await meter().click();
  await editor.quickPickRows("Unsaved directions: 0");
  await editor.screenshot("meter/actions");
  await editor.pick("Clear with /new");
  await editor.statusBar.getByText("Copied /new").waitFor();
  expect(await pasted(editor)).toBe("/new");
});

test("it has no percentage where the window is unknown, and goes when turned off or left with no session", async () => {
  await editor.openProject(addSample);
  await shows(/^[\d.]+k$/);
  await editor.configure("handoff.meter.enabled", false);
  await meter().waitFor({ state: "hidden" });
  await editor.configure("handoff.meter.enabled", true);
  await meter().waitFor();
  await editor.openProject();
  await meter().waitFor({ state: "hidden" });
});
