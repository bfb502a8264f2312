import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { Services } from "../services";
import { citedItemsAt } from "./cited-items";
import { rangeOf } from "./documents";
import { itemMarkdown } from "./item-markdown";

const MOST_ITEMS = 12;

export function hoverProvider(services: Services): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const cited = await citedItemsAt(services, document, position);
      if (!cited) return undefined;
      const contents = cited.items.slice(0, MOST_ITEMS).map(itemMarkdown);
      const note = (text: string): number => contents.push(new vscode.MarkdownString().appendText(text));
      if (!cited.logPath) note(t("The LOG that holds this item is not on this machine."));
      else if (cited.session) note(t("Inherited from session {0}.", cited.session));
      return contents.length > 0 ? new vscode.Hover(contents, rangeOf(document, cited.span)) : undefined;
    },
  };
}
