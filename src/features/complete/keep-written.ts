import { isFilled, withoutPlaceholders } from "../../handoff/blanks";
import { addToSections } from "../../handoff/edits/sections";
import { setStepField, stepFieldText } from "../../handoff/edits/step-fields";
import { appendWrittenSteps } from "../../handoff/edits/step-list";
import { type Handoff, type Step, STEP_FIELDS } from "../../handoff/handoff";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import { textOf } from "../../markdown/spans";
import { lettersOf } from "../../markdown/words";
import { groupBy } from "../../platform/collections";
import { entriesOfPrd, type Generated } from "../draft/generated";
import { revise } from "../draft/revise";

/** What a model is asked to sort out and remove. */
const TO_BE_FILED: readonly PrdSection[] = ["unfiled", "carried-over", "waived"];

/** Puts back into a model's answer whatever people wrote in the draft and the answer lacks. */
export function keepWritten(draft: Handoff, answer: Handoff, generated: Generated): Handoff {
  const written = entriesOfPrd(draft, generated).filter(
    ({ key, section }) => key === undefined && !TO_BE_FILED.includes(section),
  );
  const letters = lettersOf(answer.text);
  const isLost = (text: string): boolean => !letters.includes(lettersOf(withoutPlaceholders(text)));
  const lost = written.filter((entry) => !entry.isStep && isLost(textOf(draft.text, entry)));
  const additions = [...groupBy(lost, ({ section }) => section)].map(
    ([section, entries]) => [section, entries.map((entry) => textOf(draft.text, entry))] as const,
  );
  const steps = draft.steps.filter(({ span }) => written.some(({ isStep, start }) => isStep && start === span.start));
  return steps.reduce(
    (kept, step) => keepStep(draft, step, kept, isLost),
    revise(answer, addToSections(answer, new Map(additions))),
  );
}

function keepStep(draft: Handoff, step: Step, answer: Handoff, isLost: (text: string) => boolean): Handoff {
  const fields = STEP_FIELDS.filter(
    (field) => isFilled(draft, field, step.fields[field]) && isLost(stepFieldText(draft, step, field)),
  );
  const index = answer.steps.findIndex(({ title }) => lettersOf(title) === lettersOf(step.title));
  if (index >= 0)
    return fields.reduce(
      (kept, field) => revise(kept, setStepField(kept, index, field, stepFieldText(draft, step, field))),
      answer,
    );
  const whole = textOf(draft.text, { start: step.titleSpan.start, end: step.span.end });
  return fields.length > 0 || isLost(step.title) ? revise(answer, appendWrittenSteps(answer, [whole])) : answer;
}
