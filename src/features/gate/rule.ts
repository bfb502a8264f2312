import type { Handoff, HandoffFormat } from "../../handoff/handoff";
import type { Span } from "../../platform/text";
import type { GateContext } from "./context";
import type { Fault } from "./finding";

/** A finding before the gate adds its severity. */
export type Report = Fault & { readonly span: Span; readonly ids?: readonly string[] };

export interface Rule {
  /** The formats that it applies to. */
  readonly formats: readonly HandoffFormat[] | "all";
  readonly check: (handoff: Handoff, context: GateContext) => Report[];
}
