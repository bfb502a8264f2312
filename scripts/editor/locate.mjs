// Finds or fetches the editor that `npm start` and the tests run. An editor is `{ kind: "desktop" | "server", path }`.
import { basename, join } from "node:path";
import { CACHE, fromConda } from "../conda.mjs";
import { findExecutable, isExecutable, pathFolders } from "./executables.mjs";

const CODE_SERVER_VERSION = "4.114.0";
/** The release that code-server above is built on, so that both routes test the same workbench. */
const VSCODE_VERSION = "1.114.0";

const CODE_SERVER_PREFIX = join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
const CACHED_CODE_SERVER = join(CODE_SERVER_PREFIX, "bin", "code-server");
const MAC_LAUNCHERS = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin";

/** The editor that `HANDOFF_EDITOR` names: a code-server, or the executable of a desktop VS Code. */
export function chosenEditor() {
  const path = process.env.HANDOFF_EDITOR;
  if (!path) return undefined;
  if (!isExecutable(path)) throw new Error(`HANDOFF_EDITOR is ${path}, which is not a program.`);
  return { kind: basename(path).startsWith("code-server") ? "server" : "desktop", path };
}

/** The user's own VS Code, by its `code` launcher. In a remote terminal `code` only talks to the open window. */
export function installedVsCode() {
  const folders = [...pathFolders().filter((folder) => basename(folder) !== "remote-cli"), MAC_LAUNCHERS];
  const path = hasDisplay() && !process.env.WSL_DISTRO_NAME && findExecutable(["code", "code-insiders"], folders);
  return path ? { kind: "desktop", path, launcher: true } : undefined;
}

/** Downloads come last, so that a machine with no route to the internet never tries one. */
export async function locateEditor() {
  return chosenEditor() ?? installedCodeServer() ?? codeServerFromConda() ?? (await downloadedVsCode());
}

function installedCodeServer() {
  const path = isExecutable(CACHED_CODE_SERVER) ? CACHED_CODE_SERVER : findExecutable(["code-server"]);
  return path ? { kind: "server", path } : undefined;
}

function codeServerFromConda() {
  // conda-forge builds no code-server for Windows.
  const path =
    process.platform !== "win32" &&
    fromConda({ name: "code-server", version: CODE_SERVER_VERSION, program: "bin/code-server" });
  return path ? { kind: "server", path } : undefined;
}

async function downloadedVsCode() {
  requireDisplay();
  const { downloadAndUnzipVSCode } = await import("@vscode/test-electron");
  return { kind: "desktop", path: await downloadAndUnzipVSCode({ version: VSCODE_VERSION, cachePath: CACHE }) };
}

/** For a desktop VS Code. */
export function requireDisplay() {
  if (hasDisplay()) return;
  throw new Error(
    "VS Code needs a display. Install code-server or micromamba to get it in a browser, or run the tests with `xvfb-run -a`.",
  );
}

export function hasDisplay() {
  return process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
