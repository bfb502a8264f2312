import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { missingFields } from "../../../src/handoff/blanks";
import { addStep, moveStep, removeStep } from "../../../src/handoff/edits/step-list";
import { type Handoff, STEP_FIELDS } from "../../../src/handoff/handoff";
import type { Span, TextEdit } from "../../../src/platform/text";
import { Button, LinkButton } from "../../controls";
import { type RevealMode, useEditor, useSnapshot } from "../editor-context";
import { conflictTouching, goToConflict } from "../prd/conflict-commands";
import { StepForm } from "./StepForm";
import "./steps.css";

/** The next steps as forms. Each keystroke is a minimal edit of the same text that the source shows. */
export function StepList(): ReactNode {
  const editor = useEditor();
  const { live, announce } = editor;
  const { handoff, stepKeys } = useSnapshot();
  const last = handoff.steps.length - 1;

  const editThenFocus = (makeEdits: (handoff: Handoff) => TextEdit[], next: () => Element | null | undefined): void => {
    flushSync(() => live.edit(makeEdits));
    const element = next() ?? document.querySelector(".steps > vscode-button");
    if (element instanceof HTMLElement) element.focus();
  };
  const add = (): void => editThenFocus(addStep, () => inputOf(live.current().handoff.steps.length - 1, "title"));
  const remove = (index: number): void => {
    editThenFocus(
      (current) => removeStep(current, index),
      () => inputOf(Math.min(index, last - 1), "title"),
    );
    announce(t("Removed step {0}.", index + 1));
  };
  const move = (from: number, to: number): void => {
    if (to < 0 || to > last) return;
    const focused = document.activeElement;
    editThenFocus(
      (current) => moveStep(current, from, to),
      () => (focused?.matches(".step :enabled") ? focused : inputOf(to, "title")),
    );
    announce(t("Moved the step to place {0}.", to + 1));
  };

  return (
    <div className="steps">
      {last < 0 && (
        <p className="muted">{t("There are no next steps. Add one, or select an item in the LOG and press N.")}</p>
      )}
      {handoff.steps.map((step, index) => {
        const conflict = conflictTouching(handoff, step.span);
        return conflict ? (
          <p key={stepKeys[index]}>
            {t("Step {0} has two versions after a merge.", index + 1)}{" "}
            <LinkButton onClick={() => goToConflict(editor, conflict)}>{t("Choose One")}</LinkButton>
          </p>
        ) : (
          <StepForm key={stepKeys[index]} handoff={handoff} step={step} index={index} onMove={move} onRemove={remove} />
        );
      })}
      <Button secondary icon="add" onClick={add}>
        {t("Add Step")}
      </Button>
    </div>
  );
}

function inputOf(index: number, field: string): HTMLElement | null {
  return document.querySelector(`.step[data-step="${index}"] textarea[name="${field}"]`);
}

/** Shows the input that holds a place in the text. False when no form is showing it. */
export function revealInForms(handoff: Handoff, { start }: Span, mode: RevealMode): boolean {
  const holds = (span: Span | undefined): boolean => span !== undefined && span.start <= start && start <= span.end;
  const index = handoff.steps.findIndex(({ span }) => holds(span));
  const step = handoff.steps[index];
  if (!step) return false;
  const absent = missingFields(handoff, step).find((field) => !step.fields[field]);
  const field =
    STEP_FIELDS.find((name) => holds(step.fields[name]?.item)) ?? (holds(step.titleSpan) ? "title" : absent);
  const input = inputOf(index, field ?? "title") ?? inputOf(index, "title");
  input?.scrollIntoView({ block: "center" });
  if (mode === "focus") input?.focus();
  return input !== null;
}
