import { memo, type ReactNode, useState } from "react";
import { type StepPart, tidy, typedText, typeInto } from "../../../src/handoff/edits/step-typing";
import { FIELD_PROMPTS } from "../../../src/handoff/prd/vocabulary";
import { oneLine } from "../../../src/platform/text";
import { useEditor } from "../editor-context";

interface StepInputProps {
  readonly index: number;
  readonly part: StepPart;
  readonly label: string;
  /** What the handoff holds now. */
  readonly stored: string;
  readonly missing: boolean;
}

/**
 * The handoff stores a value trimmed, so the input shows what was typed for as long as the handoff holds what that
 * became. Any other value came from an undo or from someone else, and wins. A `{{placeholder}}` shows as a hint.
 */
export const StepInput = memo(function StepInput({ index, part, label, stored, missing }: StepInputProps): ReactNode {
  const { live } = useEditor();
  const [draft, setDraft] = useState<{ typed: string; stored: string }>();
  const hint = /^\{\{([^{}]*)\}\}$/.exec(stored)?.[1];
  const shown = hint === undefined ? stored : "";

  const isRefused = draft?.stored === stored && oneLine(tidy(draft.typed)) !== oneLine(shown);

  const write = (typed: string): void => {
    live.edit((handoff) => typeInto(handoff, index, part, typed), "typing");
    setDraft({ typed, stored: typedText(live.current().handoff, index, part) });
  };
  /** The source's cursor follows, as the next problem is sought from there. */
  const moveCursor = (): void => {
    const step = live.current().handoff.steps[index];
    const span = (part === "title" ? undefined : step?.fields[part]?.span) ?? step?.titleSpan;
    if (span) live.view.dispatch({ selection: { anchor: span.start } });
  };

  return (
    <textarea
      className="input"
      name={part}
      rows={1}
      aria-label={label}
      aria-invalid={missing || isRefused || hint !== undefined}
      placeholder={hint ?? (part === "title" ? undefined : FIELD_PROMPTS[live.snapshot().handoff.language][part])}
      readOnly={live.view.state.readOnly}
      value={draft?.stored === stored ? draft.typed : shown}
      onChange={({ target }) => write(part === "title" ? target.value.replaceAll("\n", "") : target.value)}
      onFocus={moveCursor}
      onBlur={() => setDraft(undefined)}
    />
  );
});
