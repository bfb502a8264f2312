import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { Check } from "../../src/log/session-work";
import { Icon } from "./Icon";

/** How a test, build or lint command ended. */
export function OutcomeIcon({ outcome }: Pick<Check, "outcome">): ReactNode {
  switch (outcome) {
    case "passed":
      return <Icon name="pass" tone="success" label={t("Passed")} />;
    case "failed":
      return <Icon name="error" tone="error" label={t("Failed")} />;
    case "superseded":
      return <Icon name="history" label={t("Failed, and a wider run passed later")} />;
    case "unknown":
      return <Icon name="question" label={t("Outcome unknown")} />;
  }
}
