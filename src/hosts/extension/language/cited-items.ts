import type * as vscode from "vscode";
import { itemsById } from "../../../features/gate/log-index";
import type { LogItem } from "../../../log/item";
import { readPublishedLog } from "../../../log/log-store";
import type { Span } from "../../../platform/text";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import type { Services } from "../services";
import { ifReadable } from "./documents";

export interface CitedItems {
  readonly span: Span;
  /** The session prefix of an inherited id. */
  readonly session?: string;
  /** Absent when that LOG is not on this machine. */
  readonly logPath?: string;
  /** Several for a range, and none for an unknown id. */
  readonly items: readonly LogItem[];
}

/** What the id at a position stands for, from the handoff's own LOG or the one that it was inherited from. */
export async function citedItemsAt(
  services: Services,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<CitedItems | undefined> {
  const parsed = await ifReadable(services, parsedHandoffOf(services, document));
  if (!parsed?.handoff.header.session) return undefined;
  const offset = document.offsetAt(position);
  const here = parsed.handoff.citations.filter(({ span }) => span.start - 1 <= offset && offset <= span.end);
  const [first] = here;
  if (!first) return undefined;

  const { span, session } = first;
  const { path: handoffPath, projectRoot, context } = parsed;
  const log = session
    ? await ifReadable(services, readPublishedLog(services.ports, { handoffPath, projectRoot, session }))
    : parsed.log && { logPath: parsed.log.path, items: context.items ?? [] };
  if (!log) return { span, session, items: [] };
  const items = here
    .filter((citation) => citation.span === span)
    .flatMap(({ id }) => itemsById(log.items).get(id) ?? []);
  return { span, session, logPath: log.logPath, items };
}
