import type { Rule } from "../rule";

export const stalePath: Rule = {
  formats: "all",
  check({ paths }, { stalePaths }) {
    const stale = new Set(stalePaths);
    return paths.filter(({ path }) => stale.has(path)).map((path) => ({ code: "stale-path", ...path }));
  },
};
