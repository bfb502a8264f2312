import { missingFields } from "../../handoff/blanks";
import type { Handoff } from "../../handoff/handoff";
import type { GateContext } from "./context";
import type { Coverage } from "./finding";
import { gatedItems } from "./log-index";
import { referencesOf } from "./references";

/** An item that is both cited and waived is referenced. Only PRDs and briefs have coverage. */
export function coverageOf(handoff: Handoff, { items }: GateContext): Coverage {
  const { format, steps } = handoff;
  const incompleteSteps =
    format === "prd" ? steps.flatMap((step, index) => (missingFields(handoff, step).length > 0 ? index : [])) : [];
  if (!items || (format !== "prd" && format !== "brief")) {
    return { known: false, total: 0, referenced: [], waived: [], unreferenced: [], incompleteSteps };
  }
  const { cited, waived } = referencesOf(handoff, items);
  const gated = gatedItems(handoff, items).map(({ id }) => id);
  const uncited = gated.filter((id) => !cited.has(id));
  return {
    known: true,
    total: gated.length,
    referenced: gated.filter((id) => cited.has(id)),
    waived: uncited.filter((id) => waived.has(id)).map((id) => ({ id, reason: waived.get(id) ?? "" })),
    unreferenced: uncited.filter((id) => !waived.has(id)),
    incompleteSteps,
  };
}
