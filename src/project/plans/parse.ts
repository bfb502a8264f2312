import * as z from "zod/mini";
import { conform, type Parsed, parseEditedJson } from "../../platform/json";
import { oneLine, shorten } from "../../platform/text";
import type { Plan, PlanItem } from "./plan";

const LONGEST_STAND_IN_TITLE = 80;

const loose = z.optional(z.unknown());

/** No key is required: a plan that is refused is not gated at all, so one careless item must not refuse it. */
const itemSchema = z.object({
  id: loose,
  title: loose,
  desc: loose,
  status: z.catch(z.enum(["todo", "doing", "blocked", "done"]), "todo"),
  evidence: loose,
  pronto: loose,
  pendencia: loose,
  requisito: loose,
  decidido: z.catch(z.object({ escolha: loose }), {}),
});

const planSchema = z.object({
  status: z.catch(z.enum(["active", "done", "abandoned"]), "active"),
  phases: z.array(z.object({ items: z.nullish(z.array(itemSchema)) })),
});

/** `clean` is applied to every text, for redaction. */
export function parsePlan(text: string, path: string, clean: (text: string) => string): Parsed<Plan> {
  const json = parseEditedJson(text);
  const parsed = "value" in json ? conform(planSchema, json.value) : json;
  if ("reason" in parsed) return parsed;
  const words = (value: unknown): string => clean(asText(value).toWellFormed());
  const { phases, status } = parsed.value;
  const items = phases
    .flatMap((phase) => phase.items ?? [])
    .map((item): PlanItem => ({
      id: words(item.id).trim(),
      title: words(item.title).trim(),
      desc: words(item.desc),
      status: item.status,
      evidence: words(item.evidence),
      pronto: words(item.pronto),
      pendencia: words(item.pendencia),
      requisito: words(item.requisito),
      choice: words(item.decidido.escolha),
    }));
  return { value: { path, status, items: items.map(withName) } };
}

/** An item with neither id nor title goes by the start of its description, or else by its place in the plan. */
function withName(item: PlanItem, index: number): PlanItem {
  if (item.id || item.title) return item;
  const title = shorten(oneLine(item.desc), LONGEST_STAND_IN_TITLE);
  return title ? { ...item, title } : { ...item, id: `item-${index + 1}` };
}

/** Other tools write null, numbers and lists where text is expected. */
function asText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === undefined || value === null || value === false) return "";
  return Array.isArray(value) ? value.map(asText).join("; ") : JSON.stringify(value);
}
