/** One item of a plan file. Its texts are verbatim, and empty where the file has none. It has an id, a title or both. */
export interface PlanItem {
  readonly id: string;
  readonly title: string;
  readonly desc: string;
  readonly status: "todo" | "doing" | "blocked" | "done";
  readonly evidence: string;
  /** When the item counts as done. */
  readonly pronto: string;
  /** What must be decided first. */
  readonly pendencia: string;
  /** The requirement that the item serves. */
  readonly requisito: string;
  /** `decidido.escolha`: the choice that settles `pendencia`. */
  readonly choice: string;
}

/** A `.claude/plans/*.plan.json`, with the items of all its phases in order. */
export interface Plan {
  readonly path: string;
  /** As the file has it. A plan marked done may still have open items. */
  readonly status: "active" | "done" | "abandoned";
  readonly items: readonly PlanItem[];
}

/** The items that must be next steps. */
export function openItems(plans: readonly Plan[]): PlanItem[] {
  return plans.flatMap((plan) =>
    plan.status === "abandoned" ? [] : plan.items.filter((item) => item.status !== "done"),
  );
}

export function doneItems(plans: readonly Plan[]): PlanItem[] {
  return plans.flatMap((plan) => plan.items.filter((item) => item.status === "done"));
}

export function awaitsDecision(item: PlanItem): boolean {
  return item.pendencia.trim() !== "" && item.choice.trim() === "";
}

/** The title of the step that stands for an item, before escaping. */
export function stepTitleOf(item: Pick<PlanItem, "id" | "title">): string {
  return [item.id, item.title].filter(Boolean).join(" · ");
}
