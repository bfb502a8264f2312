import { t } from "@vscode/l10n";
import { type ReactNode, useEffect, useState } from "react";
import type { ResumeTarget } from "../../src/hosts/protocol/resume";
import { Button, Dropdown, TextField } from "../controls";
import { withMod } from "../page/chords";

interface ConfirmBarProps {
  readonly targets: readonly ResumeTarget[];
  readonly priority: string;
  readonly onPriority: (priority: string) => void;
  readonly disabled: boolean;
  readonly onConfirm: (target: string) => void;
}

export function ConfirmBar({ targets, priority, onPriority, disabled, onConfirm }: ConfirmBarProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const target = (targets.find(({ id }) => id === picked) ?? targets[0])?.id ?? "";

  useEffect(() => {
    const confirmByKey = ({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void => {
      if (key === "Enter" && (ctrlKey || metaKey) && !isComposing && !disabled) onConfirm(target);
    };
    window.addEventListener("keydown", confirmByKey);
    return () => window.removeEventListener("keydown", confirmByKey);
  }, [disabled, onConfirm, target]);

  return (
    <footer>
      <div className="column confirm">
        <div className="priority">
          <TextField
            id="priority"
            label={t("Has the priority changed?")}
            placeholder={t("What comes first (optional)")}
            value={priority}
            onChange={onPriority}
          />
        </div>
        <div className="target">
          <span aria-hidden>{t("Continue in")}</span>
          <Dropdown label={t("Continue in")} options={targets} value={target} onChange={setPicked} />
        </div>
        <Button icon="play" title={withMod("Enter")} disabled={disabled} onClick={() => onConfirm(target)}>
          {t("Resume")}
        </Button>
      </div>
    </footer>
  );
}
