import * as vscode from "vscode";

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
  level: "info" | "warning" | "error",
  message: string,
  actions: Readonly<Record<string, () => unknown>> = {},
): Promise<void> {
  const show = {
    info: vscode.window.showInformationMessage<string>,
    warning: vscode.window.showWarningMessage<string>,
    error: vscode.window.showErrorMessage<string>,
  }[level];
  const chosen = await show(withoutLinks(message), ...Object.keys(actions));
  if (chosen !== undefined) await actions[chosen]?.();
}
