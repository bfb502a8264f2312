import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { LogItem } from "../../../src/log/item";
import { useSnapshot } from "../editor-context";
import { type ItemAction, itemActions } from "./item-actions";

interface ActionBarProps {
  readonly targets: readonly LogItem[];
  readonly onAct: (action: ItemAction) => void;
}

/** The actions on the selected items, each with the key that runs it from the list. */
export function ActionBar({ targets, onAct }: ActionBarProps): ReactNode {
  const { handoff } = useSnapshot();
  return (
    <div className="footer action-bar" role="group" aria-label={t("Actions on the selected items")}>
      {targets.length > 1 && <strong className="selection-count">{t("{0} selected", targets.length)}</strong>}
      {itemActions(handoff).map((action) => (
        <button
          key={action.key}
          type="button"
          className="flat-button"
          title={action.title}
          aria-keyshortcuts={action.key}
          disabled={targets.length === 0}
          onClick={() => onAct(action)}
        >
          <kbd aria-hidden>{action.key.toUpperCase()}</kbd>
          {action.label}
        </button>
      ))}
    </div>
  );
}
