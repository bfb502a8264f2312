import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { Handoff } from "../../../src/handoff/handoff";
import type { Span } from "../../../src/platform/text";
import { Button, Icon } from "../../controls";
import { useEditor, useSnapshot } from "../editor-context";
import { host } from "../host";
import "./outline.css";

/** Stands in for the LOG when there is none: what kind of file this is, its next steps and its sections. */
export function OutlinePane(): ReactNode {
  const { handoff } = useSnapshot();
  const { format, steps, sections } = handoff;
  return (
    <section className="pane outline" aria-label={t("Outline")}>
      <p>{explain(handoff)}</p>
      {format === "freeform" && (
        <Button secondary onClick={() => host.post({ kind: "command", command: "convert" })}>
          {t("Convert to a PRD")}
        </Button>
      )}
      <h2>{t("Next steps")}</h2>
      {steps.length === 0 && <p className="muted">{t("None were found. Resume will hand over the whole text.")}</p>}
      <ul>
        {steps.map(({ title, titleSpan, done }, index) => (
          <Entry key={index} span={titleSpan} title={title}>
            {done ? <Icon name="pass" tone="success" label={t("Done")} /> : <Icon name="circle-large" />}
          </Entry>
        ))}
      </ul>
      {sections.length > 0 && <h2>{t("Sections")}</h2>}
      <ul>
        {sections.map(({ title, heading }, index) => (
          <Entry key={index} span={heading} title={title}>
            <Icon name="symbol-string" />
          </Entry>
        ))}
      </ul>
    </section>
  );
}

function explain({ format, header }: Handoff): string {
  if (format === "prd" && !header.session)
    return t("This handoff was not saved from a session, so it has no LOG and no ids to cover.");
  switch (format) {
    case "freeform":
      return t(
        "This handoff can be resumed as it is. A PRD is Handoff's own format, with sections and step fields that it can check. Converting keeps all of the text.",
      );
    case "bridge":
      return t(
        "A bridge checkpoint has no LOG. It keeps the position, pointers and dead ends; the steps are in todolist.md.",
      );
    default:
      return t(
        "The LOG of this handoff is not on this machine, so coverage is unknown. LOGs are kept out of git by default. Editing, the other checks and Resume work without it.",
      );
  }
}

function Entry({
  span,
  title,
  children,
}: {
  readonly span: Span;
  readonly title: string;
  readonly children: ReactNode;
}): ReactNode {
  const editor = useEditor();
  return (
    <li>
      <button
        type="button"
        title={title}
        onClick={() => editor.revealSpan({ start: span.start, end: span.start }, "focus")}
      >
        {children}
        <span>{title}</span>
      </button>
    </li>
  );
}
