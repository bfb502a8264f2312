import { t } from "@vscode/l10n";
import type { HandBackResult } from "./hand-back";

export function describeHandBack(result: HandBackResult): string {
  if (result.kind === "result-missing") {
    return t(
      "{0} has no result yet. Write it in the brief's last section, or give it with --result.",
      result.brief_path,
    );
  }
  return result.parent_path === null
    ? t("The result is in {0}. There is no main handoff to link it from yet.", result.brief_path)
    : t("Handed the result back: {0} now links to it.", result.parent_path);
}
