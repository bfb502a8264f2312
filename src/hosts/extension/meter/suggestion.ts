import { t } from "@vscode/l10n";
import { agentName } from "../../../agents";
import { describeUse } from "../../../features/meter/wording";
import { runCommand } from "../commands";
import { notify } from "../notify";
import type { Services } from "../services";
import type { MeterReading } from "./appearance";

const SUGGESTED = "meter.suggestedSessions";
const MOST_REMEMBERED = 200;

/** Suggests a save at the warning level, once for each session, whichever window shows it. */
export async function suggestSave({ context }: Services, { session, advice }: MeterReading): Promise<void> {
  const suggested = context.globalState.get<string[]>(SUGGESTED, []);
  if (advice.level !== "warning" || advice.unsavedDirections === 0 || suggested.includes(session.id)) return;
  await context.globalState.update(SUGGESTED, [...suggested, session.id].slice(-MOST_REMEMBERED));
  const message = t(
    "This {0} session has grown long ({1}). Save a handoff to go on in a fresh one.",
    agentName(session.agent),
    describeUse(advice) ?? "",
  );
  void notify("info", message, {
    [t("Save Handoff")]: () => runCommand("handoff.save", { session }),
    [t("Dismiss")]: () => undefined,
  });
}
