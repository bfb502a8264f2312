import { readCheckpoint } from "../../../handoff/bridge/checkpoint";
import { BRIDGE_PARTS, BRIDGE_WORDS } from "../../../handoff/bridge/vocabulary";
import { lineEnd } from "../../../markdown/lines";
import type { Report, Rule } from "../rule";

export const bridgeHeading: Rule = {
  formats: ["bridge"],
  check({ markdown, text }) {
    const { sections, language } = readCheckpoint(markdown);
    return BRIDGE_PARTS.flatMap((part): Report[] => {
      const heading = BRIDGE_WORDS[language].headings[part];
      const [first, ...repeats] = sections.filter((section) => section.part === part);
      if (!first)
        return [{ code: "bridge-heading", heading, reason: "missing", span: { start: 0, end: lineEnd(text, 0) } }];
      return repeats.map((repeat) => ({ code: "bridge-heading", heading, reason: "repeated", span: repeat.heading }));
    });
  },
};
