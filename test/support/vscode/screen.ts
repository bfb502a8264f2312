import { join } from "node:path";
import { REPOSITORY } from "../scratch";
import { until } from "./until";

export const SCREENSHOTS = join(REPOSITORY, ".cache", "screenshots");

const THEMES = {
  dark: { name: "Default Dark Modern", className: "vs-dark" },
  light: { name: "Default Light Modern", className: "vs" },
  "high-contrast": { name: "Default High Contrast", className: "hc-black" },
};

/** What a test can see and do on the screen, as a user would. Locators are Playwright's. */
export function screenActions(page, { execute, configure }) {
  const quickInput = page.locator(".quick-input-widget");
  const quickRows = quickInput.locator(".monaco-list-row");
  const treeRows = page.locator(".sidebar .monaco-list-row");

  /** Chooses the row of the open quick pick that has this text. */
  const pick = (text) => quickRows.filter({ hasText: text }).first().click();

  return {
    quickInput,
    pick,

    /** Runs a command by its title, such as "Handoff: Save Handoff". */
    async palette(title) {
      await until(async () => {
        await execute("workbench.action.quickOpen", `>${title}`);
        const row = quickRows.filter({ has: page.getByText(title, { exact: true }) });
        await row.first().click({ timeout: 10_000 });
        return true;
      }, `"${title}" in the palette`);
    },

    /** The text of each row, once the quick pick with this placeholder or title is open. */
    async quickPickRows(prompt) {
      await quickInput.getByPlaceholder(prompt).or(quickInput.getByText(prompt)).first().waitFor();
      await quickRows.first().waitFor();
      return quickRows.allInnerTexts();
    },

    /** Answers the input box whose prompt, title or placeholder has this text. */
    async answer(prompt, text) {
      await quickInput.getByPlaceholder(prompt).or(quickInput.getByText(prompt)).first().waitFor();
      await quickInput.locator(".quick-input-box input").fill(text);
      await page.keyboard.press("Enter");
    },

    notification: (text) => page.locator(".notification-list-item").filter({ hasText: text }).first(),
    dialog: page.locator(".monaco-dialog-box"),
    statusBar: page.locator(".statusbar"),

    treeRows,
    treeRow: (text) => treeRows.filter({ hasText: text }).first(),
    showTree: () => execute("handoff.tree.focus"),

    /** The frame of the visible webview in which `selector` matches. */
    webview: (selector = "body > *") =>
      until(async () => {
        for (const frame of page.frames()) {
          const outer = frame.parentFrame();
          if (!outer?.parentFrame() || (await frame.locator(selector).count()) === 0) continue;
          const [inner, view] = await Promise.all([frame.frameElement(), outer.frameElement()]);
          if ((await inner.getAttribute("id")) === "active-frame" && (await view.isVisible())) return frame;
        }
        return undefined;
      }, `a webview with ${selector}`),

    /** `dark`, `light` or `high-contrast`, until the test ends. */
    async setTheme(theme) {
      await configure("workbench.colorTheme", THEMES[theme].name);
      await page.locator(`.monaco-workbench.${THEMES[theme].className}`).waitFor();
    },

    setViewport: (width, height = 900) => page.setViewportSize({ width, height }),

    /** Writes .cache/screenshots/NAME.png, of the window or of one locator. */
    screenshot: (name, subject = page) => subject.screenshot({ path: join(SCREENSHOTS, `${name}.png`) }),
  };
}
