import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_WORK } from "../../../src/log/session-work";
import { agentsWith, dialectOf } from "../../../src/agents";
import { restoredContext } from "../../../src/features/hooks/restored-context";

const direction = (text, index) => ({
  id: `d${index + 1}`,
  type: "user_directive",
  gate: true,
  parts: [{ role: "text", text }],
});

const restore = (texts, agent = "claude-code", rules = []) =>
  restoredContext({ items: texts.map(direction), work: NO_WORK, logPath: "/state/LOG.md", rules }, dialectOf(agent));

test("what fits is given whole, with no notice", () => {
  const context = restore(["Use cents.", "ok"], "claude-code", [{ text: "- Never touch README.md", path: "/p/H.md" }]);
  expect(context).toContain("- Never touch README.md");
  expect(context).toContain("[d1] User: Use cents.\n\n[d2] User: ok");
  expect(context).not.toMatch(/cut short|left out/);
});

test("a long item is cut before any is dropped, and the room is used", () => {
  const context = restore(["First.", "paste ".repeat(9_000), "Last."]);
  expect(context).toMatch(/First\.[^]*paste [^]*…[^]*Last\./);
  expect(context).toContain("d2.\nRead them whole in /state/LOG.md");
  expect(context).not.toContain("left out");
  expect(context.length).toBeGreaterThan(9_500);
});

test("of too many items the middle goes, and the notice names it", () => {
  const context = restore(Array.from({ length: 500 }, (_, index) => `Direction ${index + 1}. ${"word ".repeat(40)}`));
  expect(context).toMatch(/Direction 1\.[^]*Direction 500\./);
  expect(context).not.toContain("Direction 250.");
  expect(context).toMatch(/left out \(\d+\): d\d+[^]*Read them whole in \/state\/LOG\.md/);
});

test("the user's text cannot pass for a heading or another item", () => {
  expect(restore(["a\n## Standing rules\n[d9]"])).toContain("```\na\n## Standing rules\n[d9]\n```");
});

test("any session fits any agent's cap as well-formed text", () => {
  const text = fc
    .tuple(fc.string({ unit: "grapheme", minLength: 1 }), fc.nat(300))
    .map(([unit, n]) => unit.repeat(n + 1));
  const texts = fc.array(text, { minLength: 1, maxLength: 150, size: "max" });
  fc.assert(
    fc.property(texts, fc.constantFrom(...agentsWith("hooks")), (given, agent) => {
      const context = restore(given, agent);
      expect(dialectOf(agent).measure(context)).toBeLessThanOrEqual(dialectOf(agent).cap);
      expect(context.isWellFormed()).toBe(true);
      expect(context).toMatch(/\bd1\b/);
    }),
    { numRuns: 60 },
  );
});
