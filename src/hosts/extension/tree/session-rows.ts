import { t } from "@vscode/l10n";
import { agentName } from "../../../agents";
import { shorten } from "../../../platform/text";
import { describeAge, describeBytes } from "../../../platform/wording";
import type { SessionSummary } from "../../../sessions/session";
import { sessionTitle } from "../session-picker";
import type { TreeData } from "./data";
import { dotted, icon, type Row } from "./row";

/** Only these are read to see whether they are saved, as that takes the whole transcript. */
const RECENT_SESSIONS = 8;
/** A title is often the whole first prompt, which would push the age and the agent out of sight. */
const TITLE_LENGTH = 28;

export function sessionsRow(data: TreeData): Row[] {
  const recent = data.sessions.slice(0, RECENT_SESSIONS);
  const older = data.sessions.slice(RECENT_SESSIONS);
  if (recent.length === 0) return [];
  const olderRow: Row = {
    id: "older-sessions",
    label: t("Older"),
    description: String(older.length),
    icon: icon("history"),
    children: () => older.map((session) => sessionRow(session, undefined, data.now)),
  };
  const children = (): Row[] => [
    ...recent.map((session) => sessionRow(session, data.unsaved(session), data.now)),
    ...(older.length > 0 ? [olderRow] : []),
  ];
  return [{ id: "sessions", label: t("Sessions"), icon: icon("comment-discussion"), unfolded: true, children }];
}

function sessionRow(session: SessionSummary, unsaved: number | undefined, now: Date): Row {
  const age = describeAge(session.updated, now);
  const agent = agentName(session.agent);
  return {
    id: `session ${session.path}`,
    kind: "session",
    session,
    label: shorten(sessionTitle(session), TITLE_LENGTH),
    description: dotted(unsaved ? t("{0} unsaved", unsaved) : undefined, age, agent),
    tooltip: [
      sessionTitle(session),
      describeUnsaved(unsaved),
      dotted(agent, age, session.bytes > 0 && describeBytes(session.bytes)),
      session.cwd,
    ],
    icon: unsaved ? icon("circle-filled", "list.warningForeground") : icon(unsaved === 0 ? "check" : "comment"),
    command: { id: "handoff.previewLog", args: [{ session }] },
  };
}

function describeUnsaved(count: number | undefined): string | undefined {
  if (count === undefined) return undefined;
  if (count === 0) return t("Every direction is saved.");
  return count === 1 ? t("1 direction is not saved yet.") : t("{0} directions are not saved yet.", count);
}
