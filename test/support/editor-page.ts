import { join } from "node:path";
import { expect } from "vitest";
import { DRAFT, ITEMS, logFiles } from "./shop-handoff";

/** The handoff editor that is showing `path`, as a user sees it. */
export async function editorPage(editor, path) {
  const frame = await editor.webview(".coverage");
  const { keyboard } = editor.page;
  const text = () => editor.documentText(path);
  const card = (id) => frame.locator(`.card[data-id="${id}"]`);
  return {
    path,
    frame,
    text,
    card,
    keyboard,
    coverage: () => frame.locator(".coverage-text").innerText(),
    cardIds: () => frame.locator(".card").evaluateAll((cards) => cards.map(({ dataset }) => dataset.id)),
    select: (id, modifiers = []) => card(id).locator(".card-kind").click({ modifiers }),
    button: (name) => frame.getByRole("button", { name, exact: true }),
    showView: (name) => frame.getByRole("tab", { name }).click(),

    async press(...keys) {
      for (const key of keys) await keyboard.press(key);
    },

    /** Puts the cursor at the end of the source line that has this text. */
    async goToLine(words) {
      await frame
        .locator(".cm-line")
        .filter({ hasText: words })
        .first()
        .click({ position: { x: 2, y: 5 } });
      await keyboard.press("End");
    },

    /** What the document holds under a `##` heading. */
    section: async (title) => (await text()).split(/^## /m).find((part) => part.startsWith(title)) ?? "",

    /** Undoes once, which has to give back exactly `before`. */
    async expectOneUndoStep(before) {
      await keyboard.press("ControlOrMeta+z");
      await expect.poll(text).toBe(before);
    },
  };
}

/** Opens a project that holds one handoff, with a LOG unless `items` is null, in the handoff editor. */
export async function openHandoff(
  editor,
  { text = DRAFT, items = ITEMS, name = ".claude/HANDOFF.md", files = {} } = {},
) {
  const scratch = await editor.openProject(({ commit }) =>
    commit({ "src/cart.ts": "export {};\n", [name]: text, ...(items && logFiles(items)), ...files }),
  );
  const path = join(scratch.project, name);
  await editor.execute("handoff.openEditor", { file: path });
  return { scratch, ...(await editorPage(editor, path)) };
}
