import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { topLine } from "../../core/gate/places";
import { describeCoverage } from "../../wording/findings";
import type { Services } from "../services";
import { handoffState, rangeOf } from "./documents";

/** Above the title: a way into the handoff editor, and the coverage. */
export function codeLensProvider(services: Services): vscode.CodeLensProvider {
  return {
    async provideCodeLenses(document) {
      const state = await handoffState(services, document);
      if (!state) return [];
      const { handoff, log, coverage } = state;
      const lens = (title: string, command: string, ...args: unknown[]): vscode.CodeLens =>
        new vscode.CodeLens(rangeOf(document, topLine(handoff)), { title, command, arguments: args });
      const open = lens(
        log ? t("Open side by side with the LOG") : t("Open in the handoff editor"),
        "handoff.openEditor",
        document.uri,
      );
      const isGated = handoff.format === "prd" || handoff.format === "brief";
      return isGated ? [open, lens(describeCoverage(coverage), "workbench.actions.view.problems")] : [open];
    },
  };
}
