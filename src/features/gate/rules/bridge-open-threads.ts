import { openThreads, readCheckpoint } from "../../../handoff/bridge/checkpoint";
import { THREAD_LIMIT } from "../../../handoff/bridge/vocabulary";
import type { Rule } from "../rule";

export const bridgeOpenThreads: Rule = {
  formats: ["bridge"],
  check({ markdown }) {
    const threads = openThreads(readCheckpoint(markdown));
    const extra = threads[THREAD_LIMIT];
    if (!extra) return [];
    return [
      {
        code: "bridge-open-threads",
        count: threads.length,
        limit: THREAD_LIMIT,
        span: { start: extra.start, end: extra.end },
      },
    ];
  },
};
