import type { GateContext } from "../../../src/features/gate/context";
import type { Coverage, Finding } from "../../../src/features/gate/finding";
import { runGate } from "../../../src/features/gate/gate";
import { itemsById } from "../../../src/features/gate/log-index";
import type { Citation, Handoff } from "../../../src/handoff/handoff";
import { parseHandoff } from "../../../src/handoff/parse";
import type { HandoffFacts } from "../../../src/hosts/protocol/editor";
import type { LogItem } from "../../../src/log/item";
import { describeError } from "../../../src/platform/wording";

/** Where a gated item stands. Other items have no status. */
export type ItemStatus = "referenced" | "waived" | "unreferenced";

/** All that the page knows about one version of the text. */
export interface Analysis {
  readonly handoff: Handoff;
  readonly context: GateContext;
  readonly findings: readonly Finding[];
  readonly coverage: Coverage;
  readonly statuses: ReadonlyMap<string, ItemStatus>;
  /** Why the text could not be parsed. All else then describes an empty text. */
  readonly failure?: string;
}

export function analyse(text: string, facts: HandoffFacts): Analysis {
  try {
    return analyseParsed(parseHandoff(text, facts.parseOptions), facts.context);
  } catch (error) {
    return { ...analyseParsed(parseHandoff(""), facts.context), failure: describeError(error) };
  }
}

function analyseParsed(handoff: Handoff, context: GateContext): Analysis {
  const { findings, coverage } = runGate(handoff, context);
  const statuses = new Map<string, ItemStatus>();
  for (const id of coverage.referenced) statuses.set(id, "referenced");
  for (const { id } of coverage.waived) statuses.set(id, "waived");
  for (const id of coverage.unreferenced) statuses.set(id, "unreferenced");
  return { handoff, context, findings, coverage, statuses };
}

/** The item that a citation names. An inherited id names one in another session's LOG. */
export function citedItem(
  { context }: Analysis,
  { id, session }: Pick<Citation, "id" | "session">,
): LogItem | undefined {
  return context.items && !session ? itemsById(context.items).get(id) : undefined;
}
