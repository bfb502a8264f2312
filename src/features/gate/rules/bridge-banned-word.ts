import { findBannedWords } from "../../../handoff/bridge/banned-words";
import type { Rule } from "../rule";

export const bridgeBannedWord: Rule = {
  formats: ["bridge"],
  check: ({ text }, { bannedWords = [] }) =>
    findBannedWords(text, bannedWords).map((found) => ({ code: "bridge-banned-word", ...found })),
};
