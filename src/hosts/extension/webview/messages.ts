import type * as vscode from "vscode";
import type * as z from "zod/mini";
import { conform } from "../../../platform/json";

export interface Inbox<Schema extends z.ZodMiniType> {
  readonly schema: Schema;
  readonly onMessage: (message: z.output<Schema>) => unknown;
  /** Receives whatever `onMessage` throws or rejects with, and an error for each message that fails the schema. */
  readonly onError: (error: unknown) => void;
}

/** A page shows untrusted text, so only messages that fit the schema reach the handler. */
export function receiveMessages<Schema extends z.ZodMiniType>(
  webview: vscode.Webview,
  { schema, onMessage, onError }: Inbox<Schema>,
): vscode.Disposable {
  return webview.onDidReceiveMessage(async (data: unknown) => {
    try {
      const parsed = conform(schema, data);
      if ("reason" in parsed) throw new Error(`The page sent an invalid message (${parsed.reason}).`);
      await onMessage(parsed.value);
    } catch (error) {
      onError(error);
    }
  });
}
