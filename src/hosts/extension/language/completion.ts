import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { coverageOf } from "../../../features/gate/coverage";
import { excerptOf } from "../../../features/gate/log-index";
import type { LogItem } from "../../../log/item";
import { isInCodeBlock } from "../../../markdown/document";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import type { Services } from "../services";
import { ifReadable } from "./documents";
import { itemMarkdown } from "./item-markdown";

/** An open bracket, the ids already in it, and what has been typed of the next id or of the item's words. */
const OPEN_BRACKET = /\[(?:[a-z]\d{1,9} ?[,–-] ?){0,12}([\p{L}\p{N}]{0,40})$/u;

class IdCompletion extends vscode.CompletionItem {
  constructor(readonly item: LogItem) {
    super({ label: item.id, detail: `  ${excerptOf(item)}` }, vscode.CompletionItemKind.Reference);
  }
}

/** Offers the LOG's ids after `[`: the unreferenced ones first, then other gated ones, then the rest. */
export function completionProvider(services: Services): vscode.CompletionItemProvider<IdCompletion> {
  return {
    async provideCompletionItems(document, position) {
      const line = document.lineAt(position.line).text;
      const before = line.slice(Math.max(0, position.character - 200), position.character);
      const typed = OPEN_BRACKET.exec(before)?.[1];
      if (typed === undefined) return undefined;
      const parsed = await ifReadable(services, parsedHandoffOf(services, document));
      if (!parsed || isInCodeBlock(parsed.handoff.markdown, document.offsetAt(position))) return undefined;
      const after = line.slice(position.character);
      const rest = /^\w*/.exec(after)?.[0] ?? "";
      // The line may already hold what was typed after the request. Replacing that by default would eat the bracket.
      const inserting = new vscode.Range(position.translate(0, -typed.length), position);
      const range = { inserting, replacing: inserting.with({ end: position.translate(0, rest.length) }) };
      const closing = /^[^[\]]{0,80}\]/.test(after) ? "" : "]";
      const unreferenced = new Set(coverageOf(parsed.handoff, parsed.context).unreferenced);

      return parsed.context.items?.map((item, index) => {
        const completion = new IdCompletion(item);
        const isOpen = unreferenced.has(item.id);
        return Object.assign(completion, {
          range,
          insertText: item.id + closing,
          command: after.startsWith("]") ? { command: "cursorRight", title: "" } : undefined,
          filterText: `${item.id} ${excerptOf(item)}`,
          sortText: `${isOpen ? 0 : item.gate ? 1 : 2}${String(index).padStart(7, "0")}`,
          detail: isOpen ? t("Not referenced yet") : undefined,
        });
      });
    },
    resolveCompletionItem: (completion) => Object.assign(completion, { documentation: itemMarkdown(completion.item) }),
  };
}
