import { t } from "@vscode/l10n";
import type { Baton } from "../../../features/batons/baton";
import { oneLine, shorten } from "../../../platform/text";
import { describeAge } from "../../../platform/wording";
import type { TreeData } from "./data";
import { dotted, icon, type Row } from "./row";

/** Closed batons are listed only so that a recent accept or cancel can be undone. */
const CLOSED_BATONS = 5;
const ICONS: Readonly<Record<Baton["state"], string>> = {
  open: "mail",
  accepted: "mail-read",
  expired: "circle-slash",
};

export function batonsRow(data: TreeData, projectRoot: string): Row[] {
  // Each save supersedes the baton of the one before, which is no news.
  const batons = data.batons(projectRoot).filter(({ expired_reason }) => expired_reason !== "superseded");
  if (batons.length === 0) return [];
  const open = batons.filter(({ state }) => state === "open");
  const closed = batons.filter(({ state }) => state !== "open").slice(0, CLOSED_BATONS);
  return [
    {
      id: `batons ${projectRoot}`,
      kind: "batons",
      projectRoot,
      label: t("Batons"),
      description: t("{0} pending", open.length),
      tooltip: [t("A baton is a single-use note that the next agent session picks up.")],
      icon: icon("inbox"),
      unfolded: true,
      children: () => [...open, ...closed].map((baton) => batonRow(baton, projectRoot, data.now)),
    },
  ];
}

function batonRow(baton: Baton, projectRoot: string, now: Date): Row {
  const sharer = baton.shared && (baton.author ? t("shared by {0}", baton.author) : t("shared"));
  const facts = dotted(describeAge(baton.created_at, now), sharer);
  return {
    id: `baton ${projectRoot} ${baton.id}`,
    kind: `baton:${baton.state}`,
    projectRoot,
    batonId: baton.id,
    label: describeState(baton),
    description: dotted(facts, shorten(oneLine(baton.summary), 120)),
    tooltip: [baton.summary, ...baton.next_steps.map((step) => `→ ${oneLine(step)}`), facts],
    icon: icon(ICONS[baton.state], baton.state === "open" ? undefined : "disabledForeground"),
    command: { id: "handoff.showBaton", args: [{ projectRoot, batonId: baton.id }] },
  };
}

function describeState({ state, expired_reason }: Baton): string {
  if (state === "open") return t("Pending");
  if (state === "accepted") return t("Accepted");
  return expired_reason === "cancelled" ? t("Cancelled") : t("Expired");
}
