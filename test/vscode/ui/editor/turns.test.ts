import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { editorPage } from "../../../support/editor-page";
import { PRD, startSession } from "../../../support/saving";
import { useEditor } from "../../../support/vscode";

const editor = useEditor();

test("the LOG shows turns, unfolds their work, and quotes a conclusion or an undone attempt with one key", async () => {
  const scratch = await editor.openProject(async (project) => {
    project.commit({ "src/stock.js": "export {};\n" });
    await startSession(project)
      .say("Find out why the nightly import hangs")
      .reply("Let me look at the locks.")
      .edit("src/stock.js")
      .run("git commit -am 'Retry the lock'", "[main 1a2b3c4] Retry the lock")
      .run("just verify", "Error: lock wait timeout", { failed: true })
      .run("git reset --hard HEAD~1", "")
      .reply(
        "The hang comes from `reserveStock` taking two locks in the wrong order. Shall I take the stock lock first?",
      )
      .say("yes please")
      .save();
  });
  const path = join(scratch.project, PRD);
  await editor.execute("handoff.openEditor", { file: path });
  const page = await editorPage(editor, path);
  await expect.poll(page.cardIds).toEqual(["d1", "k3", "x2", "d2"]);
  expect(await page.card("d1").innerText()).toMatch(/Files edited: 1\s+just verify\s+Commits: 1/);
  expect(await page.card("d2").innerText()).toMatch(/In reply to “.*Shall I take the stock lock first\?”\s+yes please/);

  await page.select("d1");
  await page.press("ArrowRight");
  await expect.poll(page.cardIds).toEqual(["d1", "x1", "k1", "k2", "k3", "x2", "d2"]);
  await editor.screenshot("editor-turns");
  for (const id of ["k3", "x2"]) {
    await page.select(id);
    await page.press("s");
  }
  await expect
    .poll(() => page.section("Ruled Out"))
    .toMatch(/- \[k3\] “git reset --hard HEAD~1”\n.*1a2b3c4 Retry the lock/);
  await expect.poll(() => page.section("Findings")).toContain("taking two locks in the wrong order");

  await page.goToLine("Why this work".slice(1));
  // The list ignores keys for a moment after it opens.
  for (const keys of [" [", "\nnext [d"]) {
    await page.keyboard.type(keys);
    await page.frame.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").waitFor();
    await sleep(200);
  }
  await page.keyboard.type("\n.");
  await expect.poll(() => page.section("Context")).toMatch(/ \[\]?\n+next \[d[12]\]\./);
});
