import { DUMP_LIMIT } from "../passages";
import { referencesOf } from "../references";
import type { Rule } from "../rule";

export const citationDump: Rule = {
  formats: ["prd", "brief"],
  check: (handoff, { items }) =>
    referencesOf(handoff, items).dumps.map((dump) => ({ code: "citation-dump", limit: DUMP_LIMIT, ...dump })),
};
