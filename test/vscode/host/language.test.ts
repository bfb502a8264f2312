import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { renderLog } from "../../../src/log/log-file";
import { runCli } from "../../support/cli";
import { item, prd, step } from "../../support/prds";
import { addPrompt, addSample, SAMPLE_HANDOFF } from "../../support/sample";
import { useEditor } from "../../support/vscode";
import { readySuggestions } from "../../support/vscode/suggestions";

const editor = useEditor();
const OLD = "0a1b2c3d-0000-4000-8000-000000000001";
const ITEMS = [
  item("d1", "Use cents, see [this](command:evil) ![x](https://x.invalid/a.png)"),
  item("x1", "Done"),
  item("d2", "Never use floats"),
];
const CITED = "We use cents [d1], never floats [d2].";

async function open(text, files = {}) {
  const scratch = await editor.openProject((made) =>
    made.commit({
      ".claude/HANDOFF.md": text,
      ".claude/ata/LOG-s1.md": renderLog("s1", ITEMS),
      [`.claude/ata/LOG-${OLD}.md`]: renderLog(OLD, [item("d1", "An older rule")]),
      ...files,
    }),
  );
  const path = join(scratch.project, ".claude", "HANDOFF.md");
  await editor.openText(path);
  await readySuggestions(editor, path);
  return path;
}

/** Asks a provider about the place just after some text, as the editor would. */
const ask = (provider, path, after) =>
  editor.host(
    async (vscode, { provider, path, after }) => {
      const document = await vscode.workspace.openTextDocument(path);
      const position = document.positionAt(document.getText().indexOf(after) + after.length);
      const run = (...args) =>
        vscode.commands.executeCommand(`vscode.execute${provider}Provider`, document.uri, ...args);
      const answers = {
        Hover: async () => (await run(position)).flatMap(({ contents }) => contents.map(({ value }) => value)),
        Definition: async () =>
          (await run(position)).map((link) => [link.targetUri.fsPath, link.targetRange.start.line]),
        CompletionItem: async () =>
          (await run(position)).items
            .filter(({ label }) => label.detail)
            .sort((a, b) => a.sortText.localeCompare(b.sortText))
            .map(({ label, insertText }) => [insertText, label.detail.trim().slice(0, 9)]),
        CodeLens: async () => (await run()).map(({ command }) => [command.title, command.command]),
        Link: async () => (await run()).map(({ range, target }) => [document.getText(range), target?.fragment]),
      };
      return answers[provider]();
    },
    { provider, path, after },
  );

/** Starts the quick fix with that title on the line that holds some text. */
const fix = (path, on, title) =>
  editor.host(
    async (vscode, { path, on, title }) => {
      const document = await vscode.workspace.openTextDocument(path);
      const { range } = document.lineAt(document.positionAt(document.getText().indexOf(on)).line);
      const actions = await vscode.commands.executeCommand(
        "vscode.executeCodeActionProvider",
        document.uri,
        range,
        "quickfix",
        20,
      );
      const action = actions.find((candidate) => candidate.title === title);
      if (!action) throw new Error(`Offered: ${actions.map((candidate) => candidate.title).join("; ")}`);
      if (action.edit) await vscode.workspace.applyEdit(action.edit);
      if (action.command) void vscode.commands.executeCommand(action.command.command, ...action.command.arguments);
    },
    { path, on, title },
  );

const codes = async (path) => (await editor.diagnostics(path)).map(({ code }) => code);

test("an id shows its item as inert text and leads to it, in its own session's LOG", async () => {
  const path = await open(prd({ decisions: `${CITED} Still true [d1@0a1b2c3d].` }));
  const [hover] = await ask("Hover", path, "cents [d");
  expect(hover).toContain("Use cents");
  expect(hover).not.toContain("](");
  expect((await ask("Hover", path, "true [d"))[0]).toContain("An older rule");

  for (const [after, session, id] of [
    ["floats [d", "s1", "d2"],
    ["true [d", OLD, "d1"],
  ]) {
    const [[log, line]] = await ask("Definition", path, after);
    expect(log).toContain(`LOG-${session}.md`);
    expect(readFileSync(log, "utf8").split("\n")[line]).toContain(`### [${id}]`);
  }
});

test("ids are completed with their text, the unreferenced ones first", async () => {
  const path = await open(prd({ decisions: "We use cents [d1] and [" }));
  expect(await ask("CompletionItem", path, "and [")).toEqual([
    ["d2]", "Never use"],
    ["d1]", "Use cents"],
    ["x1]", "Done"],
  ]);
});

test("the lenses open the handoff editor and give the coverage, and other Markdown has none", async () => {
  const path = await open(prd({ decisions: "We use cents [d1]." }), { "notes.md": prd() });
  expect(await ask("CodeLens", path, "")).toEqual([
    ["Open side by side with the LOG", "handoff.openEditor"],
    ["1 of 2 referenced", "workbench.actions.view.problems"],
  ]);
  expect(await ask("CodeLens", join(path, "..", "..", "notes.md"), "")).toEqual([]);
});

test("paths of the project's files are links, with their line", async () => {
  const path = await open(prd({ decisions: "See src/cart.ts:2, src/absent.ts and ../../home/.gitconfig" }), {
    "src/cart.ts": "a\nb",
  });
  expect(await ask("Link", path, "")).toEqual([
    [".claude/ata/LOG-s1.md", ""],
    ["src/cart.ts", "L2"],
  ]);
});

describe("quick fixes", () => {
  const unfiled = prd({ more: "## Not Yet Filed\n- [d1] “Use cents”\n- [d2] “Never use floats”" });

  test("an item is cited in one undo step, and another waived with a reason", async () => {
    const path = await open(unfiled.replaceAll("\n", "\r\n"));
    await fix(path, "[d2]", "Cite d2 under Standing Rules");
    expect(await editor.documentText(path)).toContain("## Standing Rules\r\n\r\n- [d2] “Never use floats”\r\n");
    await editor.execute("undo");
    await expect.poll(() => editor.documentText(path)).toBe(unfiled.replaceAll("\n", "\r\n"));

    await fix(path, "[d1]", "Waive d1 with a reason…");
    await editor.answer("do without d1", "superseded");
    await expect.poll(() => editor.documentText(path)).toContain("## Waived\r\n\r\n- [d1] superseded");
  });

  test("everything is filed at once", async () => {
    const path = await open(unfiled);
    await expect.poll(() => codes(path)).toEqual(["unreferenced-id"]);
    await fix(path, "[d1]", "File all 2 unreferenced items as suggested");
    await expect.poll(() => codes(path)).toEqual([]);
  });

  test("a step gets its missing fields, or is marked trivial", async () => {
    const path = await open(prd({ decisions: CITED, steps: "### 1. Ship" }));
    await fix(path, "Ship", "Add the missing fields");
    expect(await editor.documentText(path)).toContain("### 1. Ship\n- **Action:** {{");
    await fix(path, "Ship", "Mark the step as trivial");
    expect(await editor.documentText(path)).toBe(prd({ decisions: CITED, steps: "### 1. Ship (trivial)" }));
  });

  test("a secret is redacted and the plan's wording restored", async () => {
    const plan = JSON.stringify({ phases: [{ items: [{ id: "P1", title: "Reject coupons" }] }] });
    const path = await open(
      prd({ decisions: `${CITED} ghp_${"aB3dE5".repeat(6)}`, steps: step(1, "P1 Refuse them") }),
      { ".claude/plans/a.plan.json": plan },
    );
    await expect.poll(() => codes(path)).toEqual(["secret", "plan-mismatch"]);
    await fix(path, "ghp_", "Redact the secret");
    await fix(path, "P1", "Restore the plan's wording");
    await expect.poll(() => codes(path)).toEqual([]);
    expect(await editor.documentText(path)).toContain("### 1. P1 · Reject coupons");
  });

  test("what was carried over is kept or dropped", async () => {
    const path = await open(
      prd({ decisions: `- ${CITED}`, more: "## Carried Over\n### Decisions\n- Wanted\n- Stale" }),
    );
    await fix(path, "Wanted", "Keep under Discussions and Decisions");
    await fix(path, "Stale", "Drop this entry");
    expect(await editor.documentText(path)).toBe(prd({ decisions: `- ${CITED}\n- Wanted` }));
  });

  test("a LOG that is behind its session is refreshed", async () => {
    const scratch = await editor.openProject(async (made) => {
      const transcript = await addSample(made);
      await runCli(made, ["save", "--yes"]);
      addPrompt(transcript, "One more thing");
    });
    const path = join(scratch.project, SAMPLE_HANDOFF);
    await editor.openText(path);
    await expect.poll(() => codes(path)).toContain("log-behind");
    await fix(path, "LOG:", "Refresh the LOG");
    await expect.poll(async () => JSON.stringify(await editor.diagnostics(path))).toContain("One more thing");
    expect(await codes(path)).not.toContain("log-behind");
  });
});

test("the step snippet inserts a step that lacks only its values", async () => {
  const path = await open(prd({ decisions: CITED, steps: "" }));
  await editor.execute("cursorBottom");
  await editor.execute("editor.action.insertSnippet", { langId: "markdown", name: "Handoff step" });
  await expect
    .poll(async () => (await editor.diagnostics(path)).map(({ message }) => message))
    .toEqual([expect.stringContaining("lacks: Action, Done when, Problem, Likely files.")]);
});
