import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../../support/cli";
import { editorPage } from "../../../support/editor-page";
import { CLAUDE_SESSIONS } from "../../../support/scratch";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();

async function openCapturedDraft() {
  const scratch = await editor.openProject(async (scratch) => {
    scratch.commit({ "src/cart.js": "", "src/codes.js": "" });
    scratch.addSessions("claude-code");
    await runCli(scratch, ["save", "--session", CLAUDE_SESSIONS.decisions, "--yes"]);
  });
  const path = join(scratch.project, ".claude", "HANDOFF.md");
  await editor.execute("handoff.openEditor", { file: path });
  return { scratch, ...(await editorPage(editor, path)) };
}

test("a captured session goes from draft to a green gate by keyboard alone", async () => {
  const { scratch, frame, keyboard, press, coverage, section } = await openCapturedDraft();
  await frame.locator(".log-list:focus").waitFor();
  await press("u", "s", "f");
  await keyboard.type("tech\n");
  await press("p", "w");
  await keyboard.type("Settled by the plan\n");
  await press("a");
  await expect.poll(coverage).toMatch(/referenced, 1 waived, 1 step incomplete/);

  // F8 selects each placeholder in turn, so that typing replaces it.
  const blanks = (await editor.documentText(join(scratch.project, ".claude", "HANDOFF.md"))).match(/\{\{/g);
  for (const [number] of blanks.entries()) {
    await press("F8");
    await keyboard.type(`Answer ${number}, in plain words.`);
  }
  await frame.locator('[data-gate="passes"]').waitFor();
  await press("ControlOrMeta+s");

  await expect.poll(() => scratch.read(".claude/HANDOFF.md")).toContain(`Answer ${blanks.length - 1}, in plain words.`);
  expect((await runCli(scratch, ["check", "--json"])).json().files[0].findings).toEqual([]);
  expect(await section("Technical Details")).toContain("[a1]");
  expect(await section("Standing Rules")).toContain("[a2]");
  await press("Escape", "u");
  await frame.locator(".log-list:focus .card").first().waitFor();
});

test("the chart shows the context over the session, with each compaction marked", async () => {
  const scratch = await editor.openProject(async (scratch) => {
    scratch.commit({});
    scratch.addSessions("claude-code");
    await runCli(scratch, ["save", "--session", CLAUDE_SESSIONS.rewound, "--yes"]);
  });
  const path = join(scratch.project, ".claude", "HANDOFF.md");
  await editor.execute("handoff.openEditor", { file: path });
  const { frame } = await editorPage(editor, path);
  const chart = frame.getByRole("img", { name: /Context over the session/ });
  const compactions = scratch.read(`.claude/ata/LOG-${CLAUDE_SESSIONS.rewound}.md`).match(/ · Compaction/g).length;
  expect(await chart.getAttribute("aria-label")).toContain(`Compactions: ${compactions}.`);
  expect(await chart.locator(".compaction").count()).toBe(compactions);

  const { width } = await chart.boundingBox();
  await chart.click({ position: { x: width - 2, y: 10 } });
  await expect
    .poll(async () => Number(await frame.locator('.card[data-active="true"]').getAttribute("aria-rowindex")))
    .toBeGreaterThan(5);
});
