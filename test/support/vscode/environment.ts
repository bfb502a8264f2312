import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join, parse } from "node:path";
import { codeServerPathFolders } from "../../../scripts/editor/code-server.mjs";
import { findExecutable, pathFolders } from "../../../scripts/editor/executables.mjs";
import { scratchVariables } from "../scratch";

const AGENT_CLIENTS = ["claude", "codex", "gemini", "copilot", "opencode", "cursor-agent", "qwen", "pi", "cline"];
const DISPLAY_VARIABLES = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "ComSpec", "PATHEXT"];

/** The machine's PATH, with each folder that holds an agent client replaced by links to its other programs. */
function pathWithoutAgents(folders, mirrors) {
  return folders.flatMap((folder, position) => {
    if (!findExecutable(AGENT_CLIENTS, [folder])) return [folder];
    if (process.platform === "win32") return [];
    const mirror = join(mirrors, String(position));
    mkdirSync(mirror, { recursive: true });
    for (const name of readdirSync(folder)) {
      if (!AGENT_CLIENTS.includes(parse(name).name)) symlinkSync(join(folder, name), join(mirror, name));
    }
    return [mirror];
  });
}

/** The editor's whole environment: a scratch home, and a PATH that begins with an empty `bin` for stand-ins. */
export function editorVariables(folder, editor) {
  const bin = join(folder, "bin");
  mkdirSync(bin, { recursive: true });
  const folders = editor.kind === "server" ? codeServerPathFolders(editor.path) : pathFolders();
  return {
    ...Object.fromEntries(
      DISPLAY_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]]),
    ),
    ...scratchVariables(folder),
    PATH: [bin, ...pathWithoutAgents(folders, join(folder, "path"))].join(delimiter),
    SHELL: "/bin/sh",
    // Keeps the editor from asking a login shell for the real PATH.
    VSCODE_CLI: "1",
    HANDOFF_TEST_DRIVER: join(folder, "driver.json"),
  };
}
