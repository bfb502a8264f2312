import { t } from "@vscode/l10n";
import type { KeyboardEvent, ReactNode } from "react";
import { describeField } from "../../../src/features/gate/wording";
import { missingFields } from "../../../src/handoff/blanks";
import { toggleTrivial } from "../../../src/handoff/edits/step-fields";
import { typedText } from "../../../src/handoff/edits/step-typing";
import { type Handoff, type Step, STEP_FIELDS } from "../../../src/handoff/handoff";
import { Checkbox, Icon, IconButton } from "../../controls";
import { chordOf } from "../../page/chords";
import { useEditor } from "../editor-context";
import { StepInput } from "./StepInput";

interface StepFormProps {
  readonly handoff: Handoff;
  readonly step: Step;
  readonly index: number;
  readonly onMove: (from: number, to: number) => void;
  readonly onRemove: (index: number) => void;
}

export function StepForm({ handoff, step, index, onMove, onRemove }: StepFormProps): ReactNode {
  const { live } = useEditor();
  const missing = missingFields(handoff, step);
  const fields = STEP_FIELDS.filter((field) => !step.trivial || step.fields[field]);
  const onKeyDown = (event: KeyboardEvent): void => {
    // Left to VS Code, Select All comes back by message, and would take in what has been typed meanwhile.
    if (chordOf(event) === "Mod+a" && event.target instanceof HTMLTextAreaElement) {
      event.preventDefault();
      event.target.select();
    }
    const to = { "Alt+ArrowUp": index - 1, "Alt+ArrowDown": index + 1 }[chordOf(event)];
    if (to === undefined) return;
    event.preventDefault();
    onMove(index, to);
  };

  return (
    <div className="step" role="group" aria-label={t("Step {0}", index + 1)} data-step={index} onKeyDown={onKeyDown}>
      <span className="step-number">
        {step.done && <Icon name="pass" tone="success" label={t("Done")} />}
        {t("Step {0}", index + 1)}
      </span>
      <StepInput
        index={index}
        part="title"
        label={t("Title")}
        stored={typedText(handoff, index, "title")}
        missing={false}
      />
      {fields.map((field) => (
        <label key={field} className="step-field">
          <span>
            {describeField(field)}
            {missing.includes(field) && <Icon name="circle-filled" tone="warning" />}
          </span>
          <StepInput
            index={index}
            part={field}
            label={describeField(field)}
            stored={typedText(handoff, index, field)}
            missing={missing.includes(field)}
          />
        </label>
      ))}
      <div className="step-actions">
        <Checkbox checked={step.trivial} onChange={() => live.edit((current) => toggleTrivial(current, index))}>
          {t("Trivial")}
        </Checkbox>
        <IconButton
          icon="arrow-up"
          label={t("Move Up")}
          shortcut="Alt+↑"
          disabled={index === 0}
          onClick={() => onMove(index, index - 1)}
        />
        <IconButton
          icon="arrow-down"
          label={t("Move Down")}
          shortcut="Alt+↓"
          disabled={index === handoff.steps.length - 1}
          onClick={() => onMove(index, index + 1)}
        />
        {/* The next step's button moves under the pointer, where the second click of a double click would hit it. */}
        <IconButton icon="trash" label={t("Remove Step")} onClick={({ detail }) => detail <= 1 && onRemove(index)} />
      </div>
    </div>
  );
}
