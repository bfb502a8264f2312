import type { Rule } from "../rule";

export const homePath: Rule = {
  formats: ["prd", "brief"],
  check: ({ paths }) =>
    paths.filter(({ path }) => /^~[/\\]/.test(path)).map((path) => ({ code: "home-path", ...path })),
};
