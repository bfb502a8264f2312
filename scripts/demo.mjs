import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./bootstrap.mjs";

const AGENT_VARIABLE =
  /^(?:CLAUDE|CODEX|GEMINI|COPILOT|OPENCODE|CURSOR|QWEN|PI_|CLINE|XDG_(?:CONFIG|STATE|DATA|CACHE)_HOME)/;

/** The extension's own code for the sample, which is TypeScript. */
async function loadSampleInstaller() {
  const { build } = await import("esbuild");
  const outfile = join(ROOT, ".cache", "sample.mjs");
  await build({
    entryPoints: [join(ROOT, "src", "hosts", "extension", "sample", "install-sample.ts")],
    outfile,
    platform: "node",
    format: "esm",
  });
  return (await import(pathToFileURL(outfile).href)).installSample;
}

/** Lays out the sample in `folder`, with an environment in which no agent's real folder can be found. */
export async function createDemo(folder) {
  const home = join(folder, "home");
  const project = join(folder, "shop");
  mkdirSync(home);
  const installSample = await loadSampleInstaller();
  const source = join(ROOT, "media", "sample");
  await installSample({ source, project, agentFolder: join(home, ".claude"), runGit: true });

  // X11 looks for its key in the home folder.
  const displayKey = join(homedir(), ".Xauthority");
  const variables = {
    ...(existsSync(displayKey) && { XAUTHORITY: displayKey }),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !AGENT_VARIABLE.test(name))),
    HOME: home,
    USERPROFILE: home,
    ...(process.platform === "win32" && { APPDATA: join(home, "AppData", "Roaming") }),
    HANDOFF_HOME: join(folder, "state"),
  };
  return { project, variables };
}
