import { t } from "@vscode/l10n";
import { type ReactNode, useEffect, useState } from "react";
import type { ToResumeView } from "../../src/hosts/protocol/resume";
import { Spinner } from "../controls";
import { Briefing } from "./Briefing";
import { ConfirmBar } from "./ConfirmBar";
import { DriftSummary } from "./DriftSummary";
import { Ending } from "./Ending";
import { Header } from "./Header";
import { host } from "./host";
import { LeftOut, Notes, Overview, SideTasks } from "./Notes";
import { Steps } from "./Steps";

type Shown = Extract<ToResumeView, { kind: "report" }>;

export function ResumeView(): ReactNode {
  const [shown, setShown] = useState<Shown>();
  const [priority, setPriority] = useState("");
  const [isStarting, setStarting] = useState(false);

  useEffect(() => {
    const stop = host.listen((message) => (message.kind === "report" ? setShown(message) : setStarting(false)));
    host.post({ kind: "ready" });
    return stop;
  }, []);

  if (!shown) return <Spinner>{t("Reading the handoff…")}</Spinner>;
  const { report, targets } = shown;
  const confirm = (target: string): void => {
    setStarting(true);
    host.post({ kind: "confirm", target, priority });
  };

  return (
    <div className="resume">
      <main ref={takeFocus} tabIndex={-1}>
        <div className="column">
          <Header report={report} />
          <Overview report={report} />
          <Ending report={report} />
          <DriftSummary drift={report.drift} />
          <Steps report={report} />
          <SideTasks report={report} />
          <Notes report={report} />
          <LeftOut report={report} />
          <Briefing report={report} priority={priority} />
        </div>
      </main>
      <ConfirmBar
        targets={targets}
        priority={priority}
        onPriority={setPriority}
        disabled={isStarting}
        onConfirm={confirm}
      />
    </div>
  );
}

/** So that the arrow keys scroll the report at once, and no stray Enter confirms it. */
function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}
