import { t } from "@vscode/l10n";
import { describeNotice } from "../save/wording";
import type { SaveBridgeResult, SavedBridge } from "./save-bridge";

export function describeNotNeeded(): string {
  return t("No handoff is needed: no tracked changes, no live steps, and nothing new is ruled out or undecided.");
}

export function describeBridgePreview({
  handoffPath,
  replaces,
}: Extract<SaveBridgeResult, { kind: "preview" }>): string {
  return replaces
    ? t("{0} is not a bridge checkpoint. Replace it? The file is kept in .claude/ata/history.", handoffPath)
    : t("Save these changes to the checkpoint?");
}

export function describeBridgeSave({ handoffPath, ruleSyncCommand, notices }: SavedBridge): string[] {
  return [
    t("Saved the checkpoint to {0}.", handoffPath),
    ...(ruleSyncCommand
      ? [t("If a long-lived rule changed, this project syncs its rule files with: {0}", ruleSyncCommand)]
      : []),
    ...notices.map(describeNotice),
  ];
}
