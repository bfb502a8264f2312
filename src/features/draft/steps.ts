import type { Language } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteItem } from "../../handoff/prd/quote";
import { type StepDraft, writeUnnumberedStep } from "../../handoff/prd/write-step";
import type { LastPlan } from "../../log/manifest";
import { tally } from "../../platform/collections";
import { portableRelative } from "../../platform/paths";
import { shorten } from "../../platform/text";
import { openItems, type Plan, type PlanItem, stepTitleOf } from "../../project/plans/plan";
import { code, type DraftBlock, type DraftFacts } from "./block";
import { fill, PHRASES } from "./phrases";

const LONGEST_PLAN_TITLE = 80;

/** The next steps: open items of plan files, open tasks and, with no plan file, the plan that was not carried out. */
export function stepBlocks(facts: DraftFacts): DraftBlock[] {
  const planItems = openItems(facts.plans);
  const planned = new Set(planItems.flatMap((item) => [item.title, stepTitleOf(item)]));
  const { open_tasks: tasks, last_plan: lastPlan } = facts.prospective;
  return [
    ...facts.plans.flatMap((plan) => planSteps(facts, plan)),
    ...tasks.filter(({ subject }) => !planned.has(subject)).map((task) => taskStep(facts, task)),
    ...(lastPlan && !lastPlan.likely_executed && !hasPlanFile(facts) ? [lastPlanStep(facts, lastPlan)] : []),
  ];
}

export function hasPlanFile({ plans }: DraftFacts): boolean {
  return plans.some(({ status }) => status !== "abandoned");
}

function stepText(draft: StepDraft, extras: readonly string[], language: Language): string {
  return [writeUnnumberedStep(draft, language), ...extras].join("\n");
}

function planSteps({ language, root }: DraftFacts, plan: Plan): DraftBlock[] {
  const file = portableRelative(root, plan.path);
  // Some plans number their items afresh in each phase, or not at all.
  const uses = tally(plan.items.map(({ id }) => id));
  const keyOf = (item: PlanItem): string => (item.id && uses.get(item.id) === 1 ? item.id : stepTitleOf(item));
  return openItems([plan]).map((item) => planItemStep(item, `plan ${file} ${keyOf(item)}`, file, language));
}

function planItemStep(item: PlanItem, key: string, file: string, language: Language): DraftBlock {
  const phrases = PHRASES[language];
  const fields = {
    action: inlineText(item.desc),
    doneWhen: inlineText(item.pronto),
    openDecision: decisionOf(item, language),
  };
  const extras = [
    ...(item.requisito ? [`- **${phrases.requirement}:** ${inlineText(item.requisito)}`] : []),
    `- **${phrases.planFile}:** ${code(file)}`,
  ];
  return {
    kind: "step",
    section: "next-steps",
    key,
    names: item.title ? [stepTitleOf(item), item.title] : [item.id],
    required: true,
    text: stepText({ title: inlineText(stepTitleOf(item)), fields }, extras, language),
  };
}

function decisionOf({ pendencia, choice, status }: PlanItem, language: Language): string {
  const phrases = PHRASES[language];
  const [question, answer] = [inlineText(pendencia), inlineText(choice)];
  if (question && !answer) return question;
  const decided = question && fill(phrases.decided, answer, question);
  if (status === "blocked") return `${phrases.blockedInPlan} ${decided}`.trim();
  return decided || phrases.noDecision;
}

function taskStep({ language }: DraftFacts, task: DraftFacts["prospective"]["open_tasks"][number]): DraftBlock {
  const fields = { action: inlineText(task.description ?? "") };
  const about = `- **${PHRASES[language].task}:** ${code(`#${task.id}`)}, ${code(task.status)}`;
  return {
    kind: "step",
    section: "next-steps",
    // Some agents number tasks by their place in the list, so an id alone may come to mean another task.
    key: `task ${task.id} ${task.subject}`,
    names: [task.subject],
    text: stepText({ title: inlineText(task.subject || `#${task.id}`), fields }, [about], language),
  };
}

function lastPlanStep(facts: DraftFacts, plan: LastPlan): DraftBlock {
  const phrases = PHRASES[facts.language];
  const [firstLine = ""] = plan.excerpt.trim().split("\n", 1);
  const title = `${phrases.planStep}: ${shorten(firstLine.replace(/^#+ /, ""), LONGEST_PLAN_TITLE)}`;
  const fields = {
    action: phrases.planAction,
    openDecision: plan.verdict === "approved" ? undefined : phrases.planUnapproved,
  };
  return {
    kind: "step",
    section: "next-steps",
    key: `last plan ${plan.ts}`,
    names: [title],
    text: stepText({ title: inlineText(title), fields }, quotePlan(facts, plan), facts.language),
  };
}

/** The whole plan as a list entry under its id. */
export function quotePlan({ items, language }: DraftFacts, plan: LastPlan): string[] {
  return items.filter(({ id }) => id === plan.id).map((item) => quoteItem(item, { language, limit: Infinity }));
}
