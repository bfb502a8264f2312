import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentName } from "../../agents";
import { describeAge, describeBytes } from "../../platform/wording";
import { obviousSession } from "../../sessions/pick";
import type { SessionSummary } from "../../sessions/session";
import { withoutIcons } from "./notify";

export function sessionTitle({ title }: SessionSummary): string {
  return title || t("Untitled session");
}

/** The obvious session with no question, else the user's pick. Undefined if they cancel. */
export async function pickSession(sessions: readonly SessionSummary[], now: Date): Promise<SessionSummary | undefined> {
  const obvious = obviousSession(sessions, now);
  if (obvious) return obvious;
  const inSeveralFolders = new Set(sessions.map(({ cwd }) => cwd)).size > 1;
  const items = sessions.map((session) => ({
    label: withoutIcons(sessionTitle(session)),
    // On a line of their own, since a long title would push them out of the row.
    detail: [
      describeAge(session.updated, now),
      session.bytes > 0 ? describeBytes(session.bytes) : undefined,
      agentName(session.agent),
      ...(inSeveralFolders ? [withoutIcons(session.cwd)] : []),
    ].join(" · "),
    session,
  }));
  const options = { placeHolder: t("Pick a session"), matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.session;
}
