import * as vscode from "vscode";
import type { Services } from "../services";

const RULE_HEADING = /^#+ `?([a-z-]+)`?$/;

export type RuleLinks = (code: string) => vscode.Uri;

/** Links a rule's code to its heading in the manual that ships with the extension, so that it works offline. */
export async function readRuleLinks({ context, ports }: Services): Promise<RuleLinks> {
  const manual = vscode.Uri.joinPath(context.extensionUri, "docs", "rules.md");
  const lines = ((await ports.files.readUtf8(manual.fsPath)) ?? "").split(/\r?\n/);
  const lineOf = new Map(lines.map((line, index) => [RULE_HEADING.exec(line)?.[1], index + 1]));
  return (code) => manual.with({ fragment: `L${lineOf.get(code) ?? 1}` });
}
