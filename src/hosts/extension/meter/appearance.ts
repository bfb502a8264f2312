import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentName } from "../../../agents";
import type { ContextAdvice } from "../../../features/meter/advice";
import { describeAdvice, describeUse } from "../../../features/meter/wording";
import { shorten } from "../../../platform/text";
import { shortCount } from "../../../platform/wording";
import type { SessionSummary } from "../../../sessions/session";

const TITLE_LENGTH = 60;

export interface MeterReading {
  readonly session: SessionSummary;
  readonly advice: ContextAdvice;
}

export function headline({ session, advice }: MeterReading): string {
  return t("{0} context: {1}", agentName(session.agent), describeUse(advice) ?? t("not recorded"));
}

export function draw(item: vscode.StatusBarItem, reading: MeterReading): void {
  const { tokens, percent, level } = reading.advice;
  const figures = [tokens !== null && shortCount(tokens), percent !== null && `${percent}%`].filter(Boolean);
  const warning = level === "warning";
  item.text = `${warning ? "$(warning)" : "$(dashboard)"} ${figures.join(" · ")}`.trim();
  item.backgroundColor = warning ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  item.tooltip = tooltip(reading);
  item.accessibilityInformation = { label: headline(reading), role: "button" };
}

/** Every piece goes in as text, because the title is the user's own words. */
function tooltip(reading: MeterReading): vscode.MarkdownString {
  const { session, advice } = reading;
  const { title, reason } = describeAdvice(advice, session.agent);
  const text = new vscode.MarkdownString();
  const add = (before: string, words: string, after: string): void => {
    text.appendMarkdown(before).appendText(words).appendMarkdown(after);
  };
  add("**", headline(reading), "**\n\n");
  add("", shorten(session.title, TITLE_LENGTH), "\n\n");
  add("- ", t("Compactions: {0}", advice.compactions), "\n");
  add("- ", t("Unsaved directions: {0}", advice.unsavedDirections), "\n\n");
  add("**", advice.level === "warning" ? t("Advice: {0}", title) : t("When you need room: {0}", title), "**\n\n");
  add("", reason, "");
  return text;
}
