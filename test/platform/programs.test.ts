import { chmodSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../src/platform/programs";
import { createScratch, writeTree } from "../support/scratch";

/** Writes executable files, and returns a function that gives the path of anything beside them. */
function install(files) {
  const { folder } = createScratch();
  writeTree(folder, files);
  for (const name of Object.keys(files)) chmodSync(join(folder, name), 0o755);
  return (name) => join(folder, name);
}

test.skipIf(process.platform === "win32")(
  "a command is the first executable file in an absolute PATH folder",
  async () => {
    const at = install({
      "cloned/codex": "",
      "folder/codex/x": "",
      "plain/codex": "",
      "bin/codex": "",
      "later/codex": "",
    });
    chmodSync(at("plain/codex"), 0o644);
    const PATH = [relative(".", at("cloned")), "", ...["folder", "plain", "bin", "later"].map(at)].join(":");
    const machine = { platform: "linux", variables: { PATH } };
    expect(await findProgram("codex", machine)).toEqual({ path: at("bin/codex"), args: [] });
    expect(await findProgram("gemini", machine)).toBeUndefined();
  },
);

describe("with the rules of Windows", () => {
  const find = (at) => findProgram("codex", { platform: "win32", variables: { Path: `"${at("npm")}";${at("node")}` } });

  test.each([
    ["npm", 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\nendLocal & "%_prog%"  "%dp0%\\node_modules\\codex\\cli.js" %*\r\n'],
    [
      "pnpm",
      '@IF EXIST "%~dp0\\node.exe" (\r\n  "%~dp0\\node.exe"  "%~dp0\\..\\npm\\node_modules\\codex\\cli.js" %*\r\n)',
    ],
  ])("the script behind a shim of %s is run by Node, not by cmd.exe", async (_, shim) => {
    const at = install({
      "npm/codex": "",
      "npm/codex.cmd": shim,
      "npm/node_modules/codex/cli.js": "",
      "node/node.exe": "",
    });
    expect(await find(at)).toEqual({ path: at("node/node.exe"), args: [at("npm/node_modules/codex/cli.js")] });
  });

  test("a native program behind a shim is run itself", async () => {
    const at = install({ "npm/codex.cmd": '"%dp0%\\bin\\codex.exe"   %*', "npm/bin/codex.exe": "" });
    expect(await find(at)).toEqual({ path: at("npm/bin/codex.exe"), args: [] });
  });

  test("a batch file that only a shell could run is not offered", async () => {
    expect(await find(install({ "npm/codex.cmd": "wsl codex %*", "node/node.exe": "" }))).toBeUndefined();
  });
});
