import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { Turn } from "../../../src/log/conversation/turns";
import { shorten } from "../../../src/platform/text";
import { Icon, OutcomeIcon } from "../../controls";
import { foldedIn } from "./turn-rows";

const MOST_CHECKS = 3;
const LONGEST_COMMAND = 32;

interface WorkLineProps {
  readonly turn: Turn;
  readonly editedFiles: readonly string[];
  readonly open: boolean;
  readonly onToggle: () => void;
}

/** What the agent did in a turn, on one line that unfolds into its items. */
export function WorkLine({ turn, editedFiles, open, onToggle }: WorkLineProps): ReactNode {
  const folded = foldedIn(turn);
  if (folded.length + editedFiles.length === 0) return null;
  const checks = new Map(
    folded.flatMap(({ run, parts }) => (run?.kind === "check" ? [[parts[0]?.text ?? "", run.outcome] as const] : [])),
  );
  const commits = folded.filter(({ run }) => run?.kind === "commit").length;
  return (
    <button
      type="button"
      className="work-line muted"
      tabIndex={-1}
      aria-expanded={open}
      title={t("Show the agent's work (→)")}
      onClick={onToggle}
    >
      <Icon name={open ? "chevron-down" : "chevron-right"} />
      {editedFiles.length > 0 && (
        <span title={editedFiles.join("\n")}>{t("Files edited: {0}", editedFiles.length)}</span>
      )}
      {[...checks].slice(-MOST_CHECKS).map(([command, outcome]) => (
        <span key={command} title={command}>
          <OutcomeIcon outcome={outcome} />
          {shorten(command, LONGEST_COMMAND)}
        </span>
      ))}
      {commits > 0 && <span>{t("Commits: {0}", commits)}</span>}
      {folded.length > 0 && <span>{t("Items: {0}", folded.length)}</span>}
    </button>
  );
}
