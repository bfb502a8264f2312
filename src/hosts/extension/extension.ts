import { config as configureTranslations } from "@vscode/l10n";
import * as vscode from "vscode";
import { registerBatons } from "./batons/register";
import { registerBridge } from "./bridge/register";
import { registerBrief } from "./brief/register";
import { registerChatFolders } from "./chat-folders/register";
import { registerCompletion } from "./completion/register";
import { createServices } from "./create-services";
import { registerDiagnostics } from "./diagnostics/register";
import { registerEditor } from "./editor/register";
import { registerHistory } from "./history/register";
import { registerLanguage } from "./language/register";
import { registerLog } from "./log/register";
import { registerMcp } from "./mcp/register";
import { registerMemory } from "./memory/register";
import { registerMeter } from "./meter/register";
import { registerResume } from "./resume/register";
import { registerSample } from "./sample/register";
import { registerSave } from "./save/register";
import type { Services } from "./services";
import { registerSetup } from "./setup/register";
import { registerTree } from "./tree/register";
import { registerWorkspace } from "./workspace/register";

const FEATURES: readonly ((services: Services) => vscode.Disposable)[] = [
  registerWorkspace,
  registerChatFolders,
  registerDiagnostics,
  registerTree,
  registerSave,
  registerLog,
  registerSample,
  registerEditor,
  registerCompletion,
  registerLanguage,
  registerResume,
  registerBrief,
  registerHistory,
  registerBridge,
  registerMemory,
  registerMeter,
  registerBatons,
  registerSetup,
  registerMcp,
];

/**
 * Only registers. Scans start in the worker thread, and features follow the index as it fills.
 * All that a `register.ts` imports is loaded now, so it reaches the rest of its feature with `import()`.
 */
export function activate(context: vscode.ExtensionContext): void {
  if (vscode.l10n.bundle) configureTranslations({ contents: vscode.l10n.bundle });
  const services = createServices(context);
  for (const register of FEATURES) context.subscriptions.push(register(services));
}
