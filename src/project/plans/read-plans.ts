import { join } from "node:path";
import type { System } from "../../platform/environment";
import { type Failure, HandoffError } from "../../platform/errors";
import type { Parsed } from "../../platform/json";
import { redact } from "../../secrets/redact";
import { parsePlan } from "./parse";
import type { Plan } from "./plan";

const PLAN_LIMIT_BYTES = 8 * 2 ** 20;

export interface Plans {
  /** Redacted, in the order of their file names. */
  readonly plans: readonly Plan[];
  /** A `broken-plan` for each file that was left out. */
  readonly problems: readonly Failure[];
}

/** The project's plan files. One that cannot be read never stops the others. */
export async function readPlans(ports: Pick<System, "files">, root: string): Promise<Plans> {
  const folder = join(root, ".claude", "plans");
  const names = (await ports.files.list(folder))
    .map((entry) => entry.name)
    .filter((name) => name.endsWith(".plan.json"));
  const plans: Plan[] = [];
  const problems: Failure[] = [];
  for (const path of names.sort().map((name) => join(folder, name))) {
    const plan = await readPlan(ports, root, path);
    if ("value" in plan) plans.push(plan.value);
    else problems.push({ code: "broken-plan", path, reason: plan.reason });
  }
  return { plans, problems };
}

async function readPlan({ files }: Pick<System, "files">, root: string, path: string): Promise<Parsed<Plan>> {
  if (!(await files.contains(root, path))) return { reason: "a link that leads outside the project" };
  try {
    return parsePlan((await files.readText(path, PLAN_LIMIT_BYTES)) ?? "", path, redact);
  } catch (error) {
    if (error instanceof HandoffError) return { reason: error.failure.code.replaceAll("-", " ") };
    throw error;
  }
}
