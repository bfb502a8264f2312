import { findUnmarkedSecrets } from "../../../secrets/marked";
import type { Rule } from "../rule";

export const secret: Rule = {
  formats: "all",
  check: ({ text }) => findUnmarkedSecrets(text).map(({ kind, span }) => ({ code: "secret", kind, span })),
};
