import { t } from "@vscode/l10n";
import { basename } from "node:path";
import * as vscode from "vscode";
import { batonProjects, type BatonReference, isBatonOf, listBatons } from "../../../features/batons/batons";
import { describeBatonState } from "../../../features/batons/wording";
import { oneLine, shorten } from "../../../platform/text";
import { notify, withoutIcons } from "../notify";
import type { Services } from "../services";
import { readTarget, type Target } from "../targets";

/** The target's baton, else the user's pick. Undefined if they cancel or there is none. */
export async function resolveBaton(
  services: Services,
  target: Target | undefined,
  wanted: "open" | "closed",
): Promise<BatonReference | undefined> {
  const { batonId, projectRoot } = readTarget(target);
  if (batonId !== undefined && projectRoot !== undefined) return { cwd: projectRoot, id: batonId };

  const roots = projectRoot ? [projectRoot] : await batonProjects(services.ports, services.index.folders);
  const lists = roots.map(async (cwd) =>
    (await listBatons(services.ports, { cwd, all: true }))
      .filter((baton) => (baton.state === "open") === (wanted === "open") && isBatonOf(baton, cwd, roots))
      .map((baton) => ({
        label: withoutIcons(shorten(oneLine(baton.summary), 120)),
        description: `${describeBatonState(baton)} · ${new Date(baton.created_at).toLocaleString(vscode.env.language)}`,
        detail: roots.length > 1 ? withoutIcons(basename(cwd)) : undefined,
        reference: { cwd, id: baton.id },
      })),
  );
  const items = (await Promise.all(lists)).flat();
  if (items.length === 0) {
    void notify(
      "info",
      wanted === "open"
        ? t("No baton is open. A baton is a single-use note for the next agent session.")
        : t("No baton was accepted or cancelled."),
    );
    return undefined;
  }
  const picked = await vscode.window.showQuickPick(items, {
    placeHolder: t("Pick a baton: a single-use note for the next agent session"),
  });
  return picked?.reference;
}
