import * as vscode from "vscode";
import type { LogItem } from "../../../log/item";
import type { Services } from "../services";
import { citedItemsAt } from "./cited-items";
import { rangeOf } from "./documents";

export function definitionProvider(services: Services): vscode.DefinitionProvider {
  return {
    async provideDefinition(document, position) {
      const cited = await citedItemsAt(services, document, position);
      if (!cited?.logPath || cited.items.length === 0) return undefined;
      const targetUri = vscode.Uri.file(cited.logPath);
      const lines = ((await services.ports.files.readText(cited.logPath)) ?? "").split(/\r\n?|\n/);
      return cited.items.flatMap((item): vscode.LocationLink | [] => {
        const line = headingLine(lines, item);
        if (line < 0) return [];
        const targetRange = new vscode.Range(line, 0, line, lines[line]?.length ?? 0);
        return { originSelectionRange: rangeOf(document, cited.span), targetUri, targetRange };
      });
    },
  };
}

/** The Python skill does not quote bodies, so an item's text may hold another's heading. The time tells them apart. */
function headingLine(lines: readonly string[], { id, ts }: LogItem): number {
  const exact = lines.findIndex((line) => line.startsWith(`### [${id}] ${ts}`));
  return exact >= 0 ? exact : lines.findIndex((line) => line.startsWith(`### [${id}]`));
}
