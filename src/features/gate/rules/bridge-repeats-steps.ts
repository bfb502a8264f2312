import { entriesIn, readCheckpoint } from "../../../handoff/bridge/checkpoint";
import { readTodolist } from "../../../handoff/bridge/todolist";
import { positionKeyNamed } from "../../../handoff/bridge/vocabulary";
import { textOf } from "../../../markdown/spans";
import { lettersOf } from "../../../markdown/words";
import type { Rule } from "../rule";

/** The step in progress and the next one are the position. Any more is the todolist over again. */
const POSITION_STEPS = 2;

export const bridgeRepeatsSteps: Rule = {
  formats: ["bridge"],
  check({ markdown, text }, { todolist = "" }) {
    const checkpoint = readCheckpoint(markdown);
    const position = entriesIn(checkpoint, "position").filter(({ label }) => {
      const key = positionKeyNamed(label ?? "");
      return key !== "blocked" && key !== "ruledOut";
    });
    const named = lettersOf(position.map((entry) => textOf(markdown.prose, entry)).join(" "));
    const repeated = readTodolist(todolist).filter(
      ({ title }) => lettersOf(title).length > 3 && named.includes(lettersOf(title)),
    );
    const place =
      readTodolist(text).find(({ checkbox, statusWord }) => checkbox ?? statusWord) ??
      (repeated.length > POSITION_STEPS ? position[0] : undefined);
    return place ? [{ code: "bridge-repeats-steps", span: { start: place.start, end: place.end } }] : [];
  },
};
