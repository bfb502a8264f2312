import { replaceIds } from "../../../handoff/citations";
import { lettersOf } from "../../../markdown/words";
import type { PlanItemFacts } from "../finding";
import type { Report, Rule } from "../rule";

export const stepAlreadyDone: Rule = {
  formats: ["prd"],
  check({ steps }, { finishedTasks = [], planItems = [] }) {
    const names = ({ id, title }: PlanItemFacts): string[] => [title, `${id} ${title}`, `${title} ${id}`];
    const finished = new Set([...finishedTasks, ...planItems.filter(({ done }) => done).flatMap(names)].map(lettersOf));
    for (const name of planItems.filter(({ done }) => !done).flatMap(names)) finished.delete(lettersOf(name));
    finished.delete("");
    if (finished.size === 0) return [];
    return steps.flatMap(({ title, titleSpan, done }, step): Report | [] => {
      const bare = replaceIds(title, () => "").replace(/^(?:task |tarefa )?#?\d+\b|\((?:task |tarefa )?#?\d+\)/gi, "");
      const isFinished = finished.has(lettersOf(title)) || finished.has(lettersOf(bare));
      return isFinished && !done ? { code: "step-already-done", step, title, span: titleSpan } : [];
    });
  },
};
