import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { FIXTURES } from "../../support/scratch";
import { useEditor } from "../../support/vscode";

const editor = useEditor();
const fixture = (name) => readFileSync(join(FIXTURES, "handoffs", name), "utf8");
const press = (notification, button) =>
  editor.notification(notification).getByRole("button", { name: button, exact: true }).click();

describe("a bridge save", () => {
  it("shows the diff, updates the checkpoint when confirmed, and commits when asked", async () => {
    const scratch = await editor.openProject((project) => {
      project.commit({
        "HANDOFF.md": fixture("bridge.HANDOFF.md"),
        "todolist.md": "- [ ] 消息队列\n- [ ] 回填旧数据\n",
      });
      project.write({ "todolist.md": "- [ ] ~~消息队列~~\n- [ ] 回填旧数据\n" });
    });
    await editor.start("handoff.saveBridge");
    await editor.quickPickRows("Save these changes");
    await editor.page.locator(".view-line", { hasText: "已排除：消息队列" }).waitFor();
    await editor.screenshot("bridge-preview");
    expect(scratch.read("HANDOFF.md")).toBe(fixture("bridge.HANDOFF.md"));

    await editor.pick("Save");
    await press("Saved the checkpoint", "Commit");
    await editor.notification("Committed as").waitFor();
    expect(scratch.git(["show", "HEAD:HANDOFF.md"])).toContain("- 下一步：回填旧数据");
    expect(scratch.git(["show", "HEAD:todolist.md"])).toBe("- [ ] 回填旧数据");
  });

  it("never shows the diff of an earlier, cancelled save", async () => {
    const scratch = await editor.openProject((project) =>
      project.commit({ "HANDOFF.md": fixture("bridge.HANDOFF.md"), "todolist.md": "- [ ] Start\n" }),
    );
    await editor.host((vscode, _, { state, subscriptions }) => {
      state.shown = [];
      const note = (shown) => shown && state.shown.push(shown.document.getText());
      subscriptions.push(vscode.window.onDidChangeActiveTextEditor(note));
    });
    for (const step of ["Index the orders", "Backfill the rows"]) {
      scratch.write({ "todolist.md": `- [ ] ${step}\n` });
      await editor.start("handoff.saveBridge");
      await editor.quickPickRows("Save these changes");
      expect(await editor.host((_, __, { state }) => state.shown.at(-1))).toContain(step);
      await editor.pick("Cancel");
      await expect.poll(editor.activeTab).toBeUndefined();
    }
  });

  it("says when no handoff is needed", async () => {
    const scratch = await editor.openProject((project) => project.commit({ "a.txt": "a\n" }));
    await editor.palette("Handoff: Save Bridge Checkpoint");
    await editor.notification("No handoff is needed").waitFor();
    expect(existsSync(join(scratch.project, "HANDOFF.md"))).toBe(false);
  });
});

describe("converting a free-form handoff", () => {
  it("makes a PRD with all of its text, and keeps the original", async () => {
    const scratch = await editor.openProject((project) =>
      project.commit({ "HANDOFF.md": fixture("numbered-emoji.HANDOFF.md") }),
    );
    await editor.execute("handoff.convert", { file: join(scratch.project, "HANDOFF.md") });
    await editor.notification("The original is kept").waitFor();
    expect(scratch.read("HANDOFF.md")).toMatch(
      /^# Session Handoff — PRD[^]*### 1\. Rank by recency[^]*~~Pick a tokenizer~~/,
    );
  });
});
