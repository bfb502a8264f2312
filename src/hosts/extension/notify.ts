import * as vscode from "vscode";

const SHOW = { info: "showInformationMessage", warning: "showWarningMessage", error: "showErrorMessage" } as const;

/** Notifications turn `[label](command:…)` into a link that runs a command, and paths and titles are untrusted. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

/** Labels turn `$(name)` into an icon. */
export function withoutIcons(label: string): string {
  return label.replaceAll("$(", "\\$(");
}

/** Shows a notification whose buttons are the keys of `actions`. Settles when it closes, so commands do not await it. */
export async function notify(
  level: keyof typeof SHOW,
  message: string,
  actions: Readonly<Record<string, () => unknown>> = {},
): Promise<void> {
  const chosen = await vscode.window[SHOW[level]](withoutLinks(message), ...Object.keys(actions));
  if (chosen !== undefined) await actions[chosen]?.();
}
