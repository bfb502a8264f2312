import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { describeCoverage } from "../../../features/gate/wording";
import type { Services } from "../services";
import { ifReadable, rangeOf } from "./documents";

/** Above the title: a way into the handoff editor, and the coverage. */
export function codeLensProvider(services: Services): vscode.CodeLensProvider {
  return {
    async provideCodeLenses(document) {
      const state = await ifReadable(services, services.gate.stateOf(document));
      if (!state) return [];
      const { format, topLine, log, verdict } = state;
      const lens = (title: string, command: string, ...args: unknown[]): vscode.CodeLens =>
        new vscode.CodeLens(rangeOf(document, topLine), { title, command, arguments: args });
      const open = lens(
        log ? t("Open side by side with the LOG") : t("Open in the handoff editor"),
        "handoff.openEditor",
        document.uri,
      );
      const isGated = format === "prd" || format === "brief";
      return isGated ? [open, lens(describeCoverage(verdict.coverage), "workbench.actions.view.problems")] : [open];
    },
  };
}
