import { findSecrets } from "../../../secrets/redact";
import type { Rule } from "../rule";

export const secret: Rule = {
  formats: "all",
  check: ({ text }) => findSecrets(text).map(({ kind, span }) => ({ code: "secret", kind, span })),
};
