import { expect, test } from "vitest";
import { adviseOnContext, parsePercent } from "../../../src/features/meter/advice";
import { describeUse } from "../../../src/features/meter/wording";
import { shortCount } from "../../../src/platform/wording";
import { liveSession } from "../../../src/sessions/pick";

const advise = ({ tokens = 1000, window = null, compactions = [], ...signals }) =>
  adviseOnContext({
    context: { tokens, window, compactions, samples: [] },
    unsavedDirections: 1,
    warningTokens: 120_000,
    warningPercent: 80,
    ...signals,
  });

test.each([
  [{ tokens: null }, "unknown", null],
  [{ tokens: 59_999 }, "low", null],
  [{ tokens: 60_000 }, "medium", null],
  [{ tokens: 120_000 }, "warning", null],
  [{ tokens: 70_000, window: 200_000 }, "low", 35],
  [{ tokens: 80_000, window: 200_000 }, "medium", 40],
  [{ tokens: 52_000, window: 64_000 }, "warning", 81],
  [{ tokens: 150_000, window: 1_000_000 }, "warning", 15],
  [{ tokens: null, reportedPercent: 85 }, "warning", 85],
  [{ tokens: 1000, window: 100_000, reportedPercent: 85 }, "low", 1],
])("%j is at the level %s, with the percentage %s", (signals, level, percent) => {
  expect(advise(signals)).toMatchObject({ level, percent });
});

test("the advice is to clear when nothing is unsaved, to compact once, and then to hand off", () => {
  const compactions = ["2026-12-25T04:00:00.000Z"];
  const cases = [{ unsavedDirections: 0, compactions }, {}, { compactions }];
  expect(cases.map((signals) => advise(signals).action)).toEqual(["clear", "compact", "handoff"]);
});

test("only a number from 0 to 100 is a percentage", () => {
  expect(["76\n", "76.4%", "0"].map(parsePercent)).toEqual([76, 76.4, 0]);
  expect(["", "null", "-1", "101", "1e2", undefined].flatMap((text) => parsePercent(text) ?? [])).toEqual([]);
});

test("figures are short, and have no percentage where none is known", () => {
  expect([950, 1250, 9990, 152_400, 999_800].map(shortCount)).toEqual(["950", "1.3k", "10k", "152k", "1M"]);
  expect(describeUse({ tokens: 152_000, percent: 76 })).toBe("152k tokens, 76%");
  expect(describeUse({ tokens: 152_000, percent: null })).toBe("152k tokens");
});

test("a newer session in another worktree is the live one only where the folder has none", () => {
  const sessions = [{ cwd: "/shop-refunds" }, { cwd: "/shop/src" }];
  expect(liveSession(sessions, ["/shop"])).toBe(sessions[1]);
  expect(liveSession(sessions, ["/shop-admin"])).toBe(sessions[0]);
});
