import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { findExecutable, isExecutable } from "../../../scripts/editor/executables.mjs";
import { locateEditor, requireDisplay } from "../../../scripts/editor/locate.mjs";
import { REPOSITORY } from "../scratch";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

function locateBrowser() {
  const installed =
    process.env.HANDOFF_BROWSER ??
    findExecutable(["chromium", "google-chrome", "chromium-browser", "microsoft-edge"]) ??
    [MAC_CHROME, chromium.executablePath()].find(isExecutable);
  if (installed) return installed;
  console.log("No Chromium was found on the PATH or in HANDOFF_BROWSER, so Playwright downloads one.");
  const playwright = join(REPOSITORY, "node_modules", "playwright-core");
  execFileSync(process.execPath, [join(playwright, "cli.js"), "install", "chromium"], { stdio: "inherit" });
  return chromium.executablePath();
}

/** Builds the extension and finds the editor and the browser. A test cannot, as it runs in a scratch home. */
export default async function prepare(project) {
  execFileSync(process.execPath, ["esbuild.mjs"], { cwd: REPOSITORY, stdio: "inherit" });
  const editor = await locateEditor();
  if (editor.kind === "desktop") requireDisplay();
  project.provide("programs", { editor, browser: editor.kind === "server" ? locateBrowser() : undefined });
}
