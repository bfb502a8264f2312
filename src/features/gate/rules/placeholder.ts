import { placeholdersOf } from "../../../handoff/blanks";
import type { Rule } from "../rule";

export const placeholder: Rule = {
  formats: ["prd", "brief"],
  check: (handoff) => placeholdersOf(handoff).map((span) => ({ code: "placeholder", span })),
};
