import { fieldValue, positionValues, readCheckpoint } from "../../../handoff/bridge/checkpoint";
import { parseMarkdown } from "../../../markdown/document";
import { plainText } from "../../../markdown/inline";
import { textOf } from "../../../markdown/spans";
import { lettersOf } from "../../../markdown/words";
import type { Rule } from "../rule";

/** Dead ends belong to their issue, so a checkpoint for another issue starts afresh. */
export const bridgeRuledOutLost: Rule = {
  formats: ["bridge"],
  check({ markdown }, { previousText }) {
    if (previousText === undefined) return [];
    const now = readCheckpoint(markdown);
    const before = readCheckpoint(parseMarkdown(previousText));
    const span = now.sections.find(({ part }) => part === "position")?.heading;
    const [issue, previousIssue] = [now, before].map((checkpoint) => fieldValue(checkpoint, "active_issue"));
    if (!span || (issue && previousIssue && issue !== previousIssue)) return [];

    const kept = lettersOf(plainText(markdown.prose));
    return positionValues(before, "ruledOut")
      .flatMap((value) => plainText(textOf(before.document.prose, value)).split(/[;；]/))
      .filter((entry) => !kept.includes(lettersOf(entry)))
      .map((entry) => ({ code: "bridge-ruled-out-lost", entry: entry.trim(), span }));
  },
};
