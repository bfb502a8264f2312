import { expect, test } from "vitest";
import { RecentParses } from "../../src/handoff/recent-parses";

test("a file is parsed again only when its text or the options change", () => {
  const parses = new RecentParses();
  const first = parses.parse("a.md", "# One", {});
  expect(parses.parse("a.md", "# One", {})).toBe(first);
  const second = parses.parse("a.md", "# Two", {});
  expect(second.title).toBe("Two");
  expect(parses.parse("a.md", "# Two", { headingAliases: {} })).not.toBe(second);
});

test("past the limit, the file that was asked for longest ago is forgotten", () => {
  const parses = new RecentParses();
  const text = "word ".repeat(300_000);
  const [a, b] = ["a.md", "b.md", "a.md", "c.md"].map((path) => parses.parse(path, text, {}));
  expect(parses.parse("a.md", text, {}) === a).toBe(true);
  expect(parses.parse("b.md", text, {}) === b).toBe(false);
});
