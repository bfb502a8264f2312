import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, inject, onTestFinished, test } from "vitest";
import { startUntil } from "../../../scripts/editor/processes.mjs";
import { copyCheckout } from "../../support/checkout";
import { SAMPLE_TITLE } from "../../support/sample";
import { createScratch } from "../../support/scratch";
import { CHROMIUM_ARGUMENTS } from "../../support/vscode/launch";
import { SCREENSHOTS } from "../../support/vscode/screen";

const { editor, browser } = inject("programs");
const PRINTED = /(http:\S+\s+Password: \S+)\s/;

/** Runs the start script on a machine with no display, and logs in at the address that it prints. */
async function startAndLogIn(scratch) {
  const script = join(copyCheckout(join(scratch.folder, "my clone"), { dependencies: true }), "scripts", "start.mjs");
  const variables = { ...scratch.variables, HANDOFF_EDITOR: editor.path };
  const { found, stop } = await startUntil(PRINTED, process.execPath, [script], variables);
  onTestFinished(() => stop("SIGINT"));
  const window = await chromium.launch({ executablePath: browser, args: CHROMIUM_ARGUMENTS });
  onTestFinished(() => window.close());

  const [address, , password] = found.split(/\s+/);
  const page = await window.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await page.locator("input[type=password]").fill(password);
  await page.keyboard.press("Enter");
  return page;
}

// Only code-server on Linux can be without a display. Elsewhere the script would open the developer's own browser.
test.runIf(editor.kind === "server" && process.platform === "linux")(
  "npm start serves the demo behind a password, with its sample session",
  async () => {
    const scratch = createScratch();
    const page = await startAndLogIn(scratch);
    await page.locator(".activitybar").getByRole("tab", { name: "Handoff" }).click();
    await page.getByText("7 unsaved").waitFor();
    await page.screenshot({ path: join(SCREENSHOTS, "start.png") });
    expect(await page.locator(".sidebar .monaco-list-row").allInnerTexts()).toEqual([
      "Sessions",
      expect.stringContaining(SAMPLE_TITLE),
    ]);
  },
  480_000,
);
