// Steps that nobody planned, but that follow from how the session ended.
import { type StepDraft, writeUnnumberedStep } from "../../handoff/prd/write-step";
import { intentionOf } from "../../log/conversation/conclusions";
import { agentMessages, turnsOf } from "../../log/conversation/turns";
import { itemText } from "../../log/item";
import type { Check } from "../../log/session-work";
import { oneLine, shorten } from "../../platform/text";
import { callText, code, type DraftBlock, type DraftFacts, inMarks, localTime, withId } from "./block";
import { fill, PHRASES } from "./phrases";

const MOST_FAILING = 3;
const LIKELY_FILES = 3;
const COMMAND_IN_TITLE = 60;
const LONGEST_INTENTION = 400;

type Suggestion = StepDraft & { readonly key: string };

export function suggestedSteps(facts: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[facts.language];
  const failing = facts.work.checks.filter(({ outcome }) => outcome === "failed").slice(0, MOST_FAILING);
  const suggestions = [
    ...failing.map((check) => fixCheck(check, facts)),
    ...finishCall(facts),
    ...carryOn(facts),
    ...getAnswer(facts),
  ];
  return suggestions.map(({ key, title, fields }) => {
    const defaults = { likelyFiles: lastEdited(facts), openDecision: phrases.noKnownDecision };
    const draft = { title: `${phrases.suggestion} ${title}`, fields: { ...defaults, ...fields } };
    return { kind: "suggestion", section: "next-steps", key, text: writeUnnumberedStep(draft, facts.language) };
  });
}

function lastEdited({ work, language }: DraftFacts): string {
  const files = work.files.filter(({ edited }) => edited).slice(0, LIKELY_FILES);
  const { lastEdited: named, noFilesKnown } = PHRASES[language];
  return files.length > 0 ? fill(named, files.map(({ path }) => code(path)).join(", ")) : noFilesKnown;
}

function fixCheck({ command, at, edits_since: edits, item }: Check, { language }: DraftFacts): Suggestion {
  const words = PHRASES[language].fixCheck;
  return {
    key: `failing ${command} ${at}`,
    title: fill(words.title, code(shorten(oneLine(command), COMMAND_IN_TITLE))),
    fields: {
      action: edits > 0 ? words.rerun : words.action,
      doneWhen: words.doneWhen,
      problem: withId(fill(words.problem, localTime(at)), item),
    },
  };
}

function finishCall({ work: { unfinished_call: call }, language }: DraftFacts): Suggestion[] {
  const { title, action, doneWhen, problem } = PHRASES[language].finishCall;
  return call
    ? [{ key: `cut off ${call.at}`, title, fields: { action: fill(action, callText(call)), doneWhen, problem } }]
    : [];
}

/** Only the very last message counts, since what an earlier one announced may have been done. */
function carryOn({ items, work, language }: DraftFacts): Suggestion[] {
  const following = turnsOf(items).at(-1)?.following ?? [];
  const last = agentMessages(following).at(-1);
  const intention = last && intentionOf(itemText(last), LONGEST_INTENTION);
  if (!intention || work.unfinished_call) return [];
  const { title, action, problem } = PHRASES[language].carryOn;
  return [
    {
      key: `intention ${last.id}`,
      title,
      fields: { action: `${withId(action, last.id)}: ${inMarks(intention)}`, problem },
    },
  ];
}

function getAnswer({ work: { waiting }, language }: DraftFacts): Suggestion[] {
  if (!waiting) return [];
  const { title, ...fields } = PHRASES[language].getAnswer;
  const openDecision = withId(inMarks(waiting.question), waiting.item);
  return [{ key: `waiting ${waiting.item ?? waiting.question}`, title, fields: { ...fields, openDecision } }];
}
