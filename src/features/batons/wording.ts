import { t } from "@vscode/l10n";
import type { Baton } from "./baton";

export function describeBatonState({ state, expired_reason: reason }: Baton): string {
  if (state !== "expired") return state === "open" ? t("open") : t("accepted");
  return { cancelled: t("cancelled"), superseded: t("superseded"), lifetime: t("expired") }[reason ?? "lifetime"];
}

/** The whole note, for a person to read or to paste into a session. */
export function describeBaton(baton: Baton): string {
  const list = (title: string, entries: readonly string[]): string[] =>
    entries.length > 0 ? [[title, ...entries.map((entry) => `- ${entry}`)].join("\n")] : [];
  return [
    baton.summary,
    ...list(t("Open questions:"), baton.open_questions),
    ...list(t("Next steps:"), baton.next_steps),
    ...list(t("Files touched:"), baton.files_touched),
    ...(baton.handoff_path ? [t("Handoff: {0}", baton.handoff_path)] : []),
  ].join("\n\n");
}

export function describeCleared(count: number): string {
  return count === 0 ? t("No baton has expired.") : t("Expired batons deleted: {0}.", count);
}
