import fc from "fast-check";
import { expect, test } from "vitest";
import { turnsOf } from "../../../src/log/conversation/turns";
import { item } from "../../support/prds";

const exchange = (message, reply) => turnsOf([item("d1", "Fix the import"), item("x1", message), item("d2", reply)])[1];

test("a turn ends on the last message that says more than what the agent is about to do", () => {
  const turns = turnsOf([
    item("c1", "/clear"),
    item("d1", "Why does the import hang?"),
    item("x1", "Let me look at the locks."),
    item("x2", "The two locks are taken in opposite orders."),
    item("x3", "Now I'll run the tests:"),
    item("c2", "/handoff"),
    item("x4", "The handoff is saved, and the gate passes."),
  ]);
  expect(turns.map(({ statement, conclusion }) => [statement?.id, conclusion?.id])).toEqual([
    [undefined, undefined],
    ["d1", "x2"],
  ]);
});

test("a turn that was cut off ends on its last finding, not on a remark before a call", () => {
  const remark = item("x2", "This one is in the refund path. It needs the new helper too:");
  const conclusion = (...said) => turnsOf([item("d1", "Fix the import"), ...said, remark])[0].conclusion.id;
  expect(conclusion(item("x1", "The two locks are taken in opposite orders."))).toBe("x1");
  expect(conclusion()).toBe("x2");
});

test.each([
  ["Both paths are affected.\n\nShall I make both take the stock lock first?", "yes please", "stock lock first?"],
  ["Os dois caminhos travam. Quer que eu inverta a ordem?", "sim", "Quer que eu inverta a ordem?"],
  ["两条路径都会死锁。要我调整加锁顺序吗？", "好的", "要我调整加锁顺序吗？"],
  ["I would drop the retry, since it hides the hang.", "ok", "I would drop the retry"],
  ["Which one?\n1. Retry the lock\n2. Order the locks\n3. Drop the lock", "2", "2. Order the locks"],
  ["The cache is the cause.", "are you sure?", "The cache is the cause."],
])("after %j, the reply %j comes with what it answers", (message, reply, quoted) => {
  expect(exchange(message, reply)).toMatchObject({
    routine: false,
    repliesTo: { id: "x1", text: expect.stringContaining(quoted) },
  });
});

test("numbered answers come with their own questions, and with no others", () => {
  const questions = "Three things:\n1. Which timeout?\n2. Which table?\n3. Should it log?";
  const { text } = exchange(
    questions,
    "1. five seconds, as the gateway gives up after six\n3. only the failures",
  ).repliesTo;
  expect(text).toBe("1. Which timeout? … 3. Should it log?");
});

test("a statement that stands alone needs no question", () => {
  const reply =
    "Now write the migration that adds an index on the warehouse column, and leave the old table exactly as it is";
  expect(exchange("Shall I commit?", reply).repliesTo).toBeUndefined();
});

test("a reply to a rejected call comes with the call", () => {
  const rejection = { ...item("r1", { rejected: "Bash: rm -rf build" }), gate: false };
  expect(turnsOf([item("d1", "Go"), rejection, item("d2", "not that")])[1].repliesTo).toEqual({
    id: "r1",
    text: "Bash: rm -rf build",
  });
});

test.each(["commit", "Thanks!", "commit and push please", "continue", "obrigado", "继续"])(
  "%j after a report is routine",
  (reply) => expect(exchange("The locks are ordered now.", reply).routine).toBe(true),
);

test.each([
  ["The locks are ordered now.", "yes"],
  ["The locks are ordered now.", "don't commit"],
  ["The locks are ordered now.", "commit to main"],
  ["The locks are ordered now.", "commit?"],
  ["Shall I drop the table?", "continue"],
  ["I suggest dropping the table.", "ok"],
])("after %j, %j is not routine", (message, reply) => expect(exchange(message, reply).routine).toBe(false));

test("every item is in exactly one turn, in order", () => {
  const items = fc.array(fc.tuple(fc.constantFrom(..."dxcart"), fc.string({ unit: "grapheme" })));
  fc.assert(
    fc.property(items, (pairs) => {
      const log = pairs.map(([letter, text], index) => item(`${letter}${index + 1}`, text));
      expect(turnsOf(log).flatMap(({ statement, following }) => [statement ?? [], following].flat())).toEqual(log);
    }),
  );
});
