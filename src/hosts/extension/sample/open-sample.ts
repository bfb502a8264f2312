import { join } from "node:path";
import * as vscode from "vscode";
import { saveAsking } from "../save/save-session";
import type { Services } from "../services";
import { installSample } from "./install-sample";

/** Saves the sample session for real, in the state folder, so that neither a project nor an agent's folder is touched. */
export async function openSample(services: Services): Promise<void> {
  const folder = join(services.ports.environment.stateFolder, "sample");
  const project = join(folder, "shop");
  const transcript = await installSample({
    source: services.context.asAbsolutePath(join("media", "sample")),
    project,
    agentFolder: join(folder, "agent"),
    runGit: vscode.workspace.isTrusted,
  });
  // Nobody commits in the sample, so the save need not warn of that.
  await services.ports.files.write(join(project, ".git", "info", "exclude"), ".claude/\n", { within: folder });
  await saveAsking(services, { cwd: project, transcript });
}
