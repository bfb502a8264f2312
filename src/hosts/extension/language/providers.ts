import type * as vscode from "vscode";
import type { Services } from "../services";
import { codeActionProvider } from "./code-actions";
import { codeLensProvider } from "./code-lens";
import { completionProvider } from "./completion";
import { definitionProvider } from "./definition";
import { hoverProvider } from "./hover";
import { linkProvider } from "./links";

export type Providers = vscode.HoverProvider &
  vscode.DefinitionProvider &
  vscode.CompletionItemProvider &
  vscode.CodeActionProvider &
  vscode.CodeLensProvider &
  vscode.DocumentLinkProvider;

export function createProviders(services: Services): Providers {
  return {
    ...hoverProvider(services),
    ...definitionProvider(services),
    ...completionProvider(services),
    ...codeActionProvider(services),
    ...codeLensProvider(services),
    ...linkProvider(services),
  };
}
