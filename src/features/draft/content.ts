import { agentName } from "../../agents";
import { placeholder } from "../../handoff/blanks";
import { code, type DraftBlock, type DraftFacts, fact, type LogFacts, opening } from "./block";
import { deadEndBlocks, doneBlocks, pendingBlocks, workBlocks } from "./evidence";
import { PHRASES } from "./phrases";
import { stepBlocks } from "./steps";
import { findingBlocks, summaryBlocks, summaryLines, titleFromRequest } from "./story";
import { suggestedSteps } from "./suggested-steps";

/** Everything that the machine can say, section by section. What it cannot know is a placeholder, or left out. */
export function draftBlocks(facts: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[facts.language];
  const steps = [...stepBlocks(facts), ...suggestedSteps(facts)];
  return [
    ...summaryBlocks(facts),
    opening("context", "context", placeholder(phrases.contextPrompt)),
    ...deadEndBlocks(facts),
    ...workBlocks(facts),
    ...doneBlocks(facts),
    ...pendingBlocks(facts),
    ...(steps.length > 0 ? steps : [opening("next-steps", "no steps", placeholder(phrases.stepsPrompt))]),
    ...findingBlocks(facts),
    ...technicalBlocks(facts),
  ];
}

/** The entries of an untouched draft that only repeat its LOG. A briefing tells those things from the LOG itself. */
export function retoldTexts(facts: LogFacts): Set<string> {
  const blocks = [titleFromRequest(facts), ...summaryLines(facts), ...workBlocks(facts), ...findingBlocks(facts)];
  return new Set(blocks.map(({ text }) => text));
}

function technicalBlocks({ language, branch, commit, session }: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[language];
  const values = {
    branch: branch && code(branch),
    commit: commit && code(commit.slice(0, 12)),
    agent: agentName(session.agent),
  };
  return (["branch", "commit", "agent"] as const).flatMap((key) =>
    values[key] ? fact("technical", key, `- ${phrases[key]}: ${values[key]}`) : [],
  );
}
