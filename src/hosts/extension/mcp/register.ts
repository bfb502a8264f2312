import { join } from "node:path";
import * as vscode from "vscode";
import { currentRuntime } from "../../../features/setup/runtime";
import type { Services } from "../services";

/** Offers the MCP server to the editor's own chat. Some editors built on VS Code lack this API. */
export function registerMcp(services: Services): vscode.Disposable {
  const { lm } = vscode as { lm?: Partial<typeof vscode.lm> };
  if (!lm?.registerMcpServerDefinitionProvider) return vscode.Disposable.from();

  const changed = new vscode.EventEmitter<void>();
  return vscode.Disposable.from(
    changed,
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    lm.registerMcpServerDefinitionProvider("handoff", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: () => serverDefinitions(services),
    }),
  );
}

/** None in Restricted Mode, as the server runs git. Its tools take a `cwd` for the other folders of a workspace. */
function serverDefinitions({ index, ports }: Services): vscode.McpStdioServerDefinition[] {
  const [folder] = index.folders;
  if (folder === undefined || !vscode.workspace.isTrusted) return [];
  const { executable, packageFolder, version } = currentRuntime();
  const args = [join(packageFolder, "dist", "cli.js"), "mcp", "--cwd", folder];
  const variables = { ELECTRON_RUN_AS_NODE: "1", HANDOFF_HOME: ports.environment.stateFolder };
  return [new vscode.McpStdioServerDefinition("Handoff", executable, args, variables, version)];
}
