import type * as vscode from "vscode";
import { itemsById } from "../../core/gate/log-index";
import type { LogItem } from "../../core/log/item";
import type { Span } from "../../core/text";
import { readPublishedLog } from "../../usecases/published-log";
import { logError } from "../report-error";
import type { Services } from "../services";
import { handoffState } from "./documents";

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
  const state = await handoffState(services, document);
  if (!state?.handoff.header.session) return undefined;
  const offset = document.offsetAt(position);
  const here = state.handoff.citations.filter(({ span }) => span.start - 1 <= offset && offset <= span.end);
  const [first] = here;
  if (!first) return undefined;

  const { span, session } = first;
  const log = session
    ? await readPublishedLog(services.ports, {
        handoffPath: state.path,
        projectRoot: state.projectRoot,
        session,
      }).catch((error: unknown) => logError(services, error))
    : state.log;
  if (!log) return { span, session, items: [] };
  const items = here
    .filter((citation) => citation.span === span)
    .flatMap(({ id }) => itemsById(log.items).get(id) ?? []);
  return { span, session, logPath: log.logPath, items };
}
