import * as vscode from "vscode";
import type { Language } from "../../handoff/handoff";

/** The editor settings under `handoff.`. What hooks need too is in the project's `.claude/handoff.json`. */
interface Configuration {
  readonly language: Language | "auto";
  readonly "sessions.extraFolders": readonly string[];
  readonly "meter.enabled": boolean;
  readonly "meter.warningTokens": number | null;
  readonly "meter.warningPercent": number | null;
}

export function configured<Key extends keyof Configuration>(key: Key, scope?: vscode.Uri): Configuration[Key] {
  // The manifest gives every key a default.
  return vscode.workspace.getConfiguration("handoff", scope).get<unknown>(key) as Configuration[Key];
}

/** The language that the user chose for new drafts. Undefined leaves the choice to the project. */
export function draftLanguage(folder: string): Language | undefined {
  const language = configured("language", vscode.Uri.file(folder));
  return language === "auto" ? undefined : language;
}
