import * as z from "zod/mini";
import { conform, type Parsed, parseEditedJson } from "../json";
import type { Plan, PlanItem } from "./plan";

const id = z.union([z.string(), z.number()]);
const loose = z.optional(z.unknown());

const itemSchema = z.object({
  id,
  title: z.string(),
  desc: loose,
  status: z.catch(z.enum(["todo", "doing", "blocked", "done"]), "todo"),
  evidence: loose,
  pronto: loose,
  pendencia: loose,
  requisito: loose,
  decidido: z.catch(z.object({ escolha: loose }), {}),
});

const planSchema = z.object({
  id: z.catch(id, ""),
  title: z.catch(z.string(), ""),
  status: z.catch(z.enum(["active", "done", "abandoned"]), "active"),
  phases: z.array(z.object({ items: z.nullish(z.array(itemSchema)) })),
});

/** `clean` is applied to every text, for redaction. */
export function parsePlan(text: string, path: string, clean: (text: string) => string): Parsed<Plan> {
  const json = parseEditedJson(text);
  const parsed = "value" in json ? conform(planSchema, json.value) : json;
  if ("reason" in parsed) return parsed;
  const words = (value: unknown): string => clean(textOf(value).toWellFormed());
  const { phases, ...plan } = parsed.value;
  const items = phases
    .flatMap((phase) => phase.items ?? [])
    .map((item): PlanItem => ({
      id: words(item.id),
      title: words(item.title),
      desc: words(item.desc),
      status: item.status,
      evidence: words(item.evidence),
      pronto: words(item.pronto),
      pendencia: words(item.pendencia),
      requisito: words(item.requisito),
      choice: words(item.decidido.escolha),
    }));
  return { value: { path, id: words(plan.id), title: words(plan.title), status: plan.status, items } };
}

/** Other tools write null, numbers and lists where text is expected. */
function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === undefined || value === null || value === false) return "";
  return Array.isArray(value) ? value.map(textOf).join("; ") : JSON.stringify(value);
}
