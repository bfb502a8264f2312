// What is typed into a step's form is Markdown, unless it would then read back as something else or change another part
// of the handoff, as `---` or a leading `[x]` would. Such text is stored with backslashes, which the form does not show.
import { textOf } from "../../markdown/spans";
import { orNothing } from "../../platform/errors";
import { applyEdits, oneLine, type TextEdit, withLf } from "../../platform/text";
import { type Handoff, STEP_FIELDS, type StepField } from "../handoff";
import { parseHandoff } from "../parse";
import { setStepField, setStepTitle, stepFieldText } from "./step-fields";
import { NEW_TITLES } from "./step-list";

export type StepPart = StepField | "title";

const escape = (pattern: RegExp) => (text: string) => text.replace(pattern, "\\$&");

/** From the lightest to the surest. Each also escapes a backslash that would otherwise be read as an escape. */
const ESCAPES = [
  escape(/\\(?=[!-/:-@[-`{-~])|(?<=^ {0,40})[#*+<=>[_`|~-]|(?<=^ {0,40}\d{1,9})[.)]|(?<=trivial ?)\)/gim),
  escape(/[!-/:-@[-`{-~]/g),
];

/** A part of a step as its form shows it. */
export function typedText(handoff: Handoff, index: number, part: StepPart): string {
  const step = handoff.steps[index];
  if (!step) return "";
  const stored = part === "title" ? textOf(handoff.text, step.titleSpan) : stepFieldText(handoff, step, part);
  const plain = stored.replace(/\\([!-/:-@[-`{-~])/g, "$1");
  return ESCAPES.some((escaped) => escaped(plain) === stored) ? plain : stored;
}

/** The edits after which the part shows `typed` and all else is as it was. None when no spelling achieves that. */
export function typeInto(handoff: Handoff, index: number, part: StepPart, typed: string): TextEdit[] {
  const wanted = part === "title" ? oneLine(typed) || NEW_TITLES[handoff.language] : tidy(typed);
  const others = restOf(handoff, index, part);
  for (const spelling of new Set([wanted, ...ESCAPES.map((escaped) => escaped(wanted))])) {
    const edits =
      part === "title" ? setStepTitle(handoff, index, spelling) : setStepField(handoff, index, part, spelling);
    const after = orNothing(() => parseHandoff(applyEdits(handoff.text, edits)));
    if (after && tidy(typedText(after, index, part)) === wanted && restOf(after, index, part) === others) return edits;
  }
  return [];
}

/** Markdown keeps no white space at the end of a line, nor around a value. */
export function tidy(text: string): string {
  return withLf(text)
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();
}

function restOf({ text, format, sections, steps }: Handoff, index: number, part: StepPart): string {
  const stepParts = steps.map(({ done, trivial, titleSpan, fields }, at) => {
    const isTyped = (name: StepPart): boolean => at === index && name === part;
    return [
      done,
      trivial,
      isTyped("title") || textOf(text, titleSpan),
      STEP_FIELDS.map((name) => isTyped(name) || (fields[name]?.text ?? "")),
    ];
  });
  return JSON.stringify([format, sections.map(({ title }) => title), stepParts]);
}
