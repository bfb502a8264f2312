import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { type BatonReference, listBatons } from "../../../features/batons/batons";
import { describeBatonState } from "../../../features/batons/wording";
import { oneLine, shorten } from "../../../platform/text";
import { notify, withoutIcons } from "../notify";
import type { Services } from "../services";
import { readTarget, resolveProject, type Target } from "../targets";

/** The target's baton, else the user's pick. Undefined if they cancel or there is none. */
export async function resolveBaton(
  services: Services,
  target: Target | undefined,
  wanted: "open" | "closed",
): Promise<BatonReference | undefined> {
  const cwd = await resolveProject(services, target);
  if (cwd === undefined) return undefined;
  const { batonId } = readTarget(target);
  if (batonId !== undefined) return { cwd, id: batonId };

  const items = (await listBatons(services.ports, { cwd, all: true }))
    .filter(({ state }) => (state === "open") === (wanted === "open"))
    .map((baton) => ({
      label: withoutIcons(shorten(oneLine(baton.summary), 120)),
      description: `${describeBatonState(baton)} · ${new Date(baton.created_at).toLocaleString(vscode.env.language)}`,
      id: baton.id,
    }));
  if (items.length === 0) {
    void notify("info", wanted === "open" ? t("No baton is open.") : t("No baton was accepted or cancelled."));
    return undefined;
  }
  const picked = await vscode.window.showQuickPick(items, { placeHolder: t("Pick a baton") });
  return picked && { cwd, id: picked.id };
}
