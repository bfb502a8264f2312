import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "../scratch";
import { until } from "./until";

function empty(folder) {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true, force: true, maxRetries: 5 });
}

/** Gives each test its own project on the editor's scratch machine. */
export function projectActions(machine, { host, execute }) {
  const bin = join(machine.folder, "bin");

  /** Makes these the workspace's folders on disk. */
  async function setFolders(...folders) {
    await until(
      () =>
        host((vscode, folders) => {
          const uris = folders.map((folder) => vscode.Uri.file(folder));
          const open = vscode.workspace.workspaceFolders.slice(1);
          if (open.map(({ uri }) => uri.fsPath).join() === uris.map((uri) => uri.fsPath).join()) return true;
          return new Promise((resolve) => {
            const listener = vscode.workspace.onDidChangeWorkspaceFolders(() => finish(true));
            const finish = (changed) => (listener.dispose(), resolve(changed));
            // Refused while the editor is still applying an earlier change.
            if (!vscode.workspace.updateWorkspaceFolders(1, open.length, ...uris.map((uri) => ({ uri }))))
              finish(false);
          });
        }, folders),
      "the workspace folders to change",
    );
  }

  /** The same, and waits until Handoff has scanned them. */
  async function openFolders(...folders) {
    await setFolders(...folders);
    await execute("handoff.refresh");
  }

  return {
    setFolders,
    openFolders,

    /**
     * A scratch machine as `createScratch` gives, but on the editor's own home and state folder, both emptied.
     * `prepare` fills it, and then its project becomes the only folder of the workspace.
     */
    async openProject(prepare = (scratch) => scratch) {
      const { HOME, HANDOFF_HOME } = machine.variables;
      for (const folder of [HOME, HANDOFF_HOME, bin]) empty(folder);
      const fresh = createScratch(machine.folder);
      cpSync(fresh.home, HOME, { recursive: true });
      Object.assign(fresh.variables, machine.variables);
      const scratch = { ...fresh, home: HOME };
      await prepare(scratch);
      await openFolders(scratch.project);
      return scratch;
    },

    /** Puts a program on the editor's PATH that runs this CommonJS source. Call it in or after `openProject`. */
    addProgram(name, source) {
      const script = join(bin, `${name}-program.cjs`);
      writeFileSync(script, source);
      if (process.platform === "win32")
        writeFileSync(join(bin, `${name}.cmd`), `@"${process.execPath}" "${script}" %*`);
      else writeFileSync(join(bin, name), `#!/bin/sh\nexec "${process.execPath}" "${script}" "$@"\n`, { mode: 0o755 });
    },
  };
}
