import { config, t } from "@vscode/l10n";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../platform/environment";

const BUNDLES: Readonly<Record<string, string>> = { pt: "pt-br", zh: "zh-cn" };

/** Words the output in the shell's language, where the package has it. */
export function applyLocale({ LC_ALL, LC_MESSAGES, LANG }: Environment["variables"]): void {
  const bundle = BUNDLES[(LC_ALL || LC_MESSAGES || LANG || "").slice(0, 2)];
  const fsPath = bundle && join(__dirname, "..", "l10n", `bundle.l10n.${bundle}.json`);
  if (fsPath && existsSync(fsPath)) config({ fsPath });
}

/** Words a heading that Commander writes into the help in English. */
export function helpTitle(title: string): string {
  const titles: Readonly<Record<string, string>> = {
    "Usage:": t("Usage:"),
    "Arguments:": t("Arguments:"),
    "Options:": t("Options:"),
    "Global Options:": t("Global Options:"),
    "Commands:": t("Commands:"),
  };
  return titles[title] ?? title;
}
