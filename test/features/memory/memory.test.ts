import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dropStep, tickStep } from "../../../src/features/edit/carried";
import { gatherRestoration } from "../../../src/features/hooks/restore";
import { pinRule, projectRules, retireRule } from "../../../src/features/memory/rules";
import { search, why } from "../../../src/features/memory/search";
import { forgetSession, logAtRef, showTurn } from "../../../src/features/memory/show";
import { queryTermsOf, termsOf } from "../../../src/features/memory/terms";
import { trackedSteps } from "../../../src/features/resume/open-steps";
import { resume } from "../../../src/features/resume/resume";
import { parseHandoff } from "../../../src/handoff/parse";
import { applyEdits } from "../../../src/platform/text";
import {
  createProject,
  findingsOf,
  portsOn,
  PRD,
  rewrite,
  sessionId,
  startSession,
  writeUnder,
} from "../../support/saving";

function begin() {
  const scratch = createProject();
  const [ports, cwd] = [portsOn(scratch), scratch.project];
  const session = (number, more) =>
    startSession(scratch, { id: sessionId(number), began: Date.now() - (10 - number) * 3_600_000, ...more });
  const refs = async (query, more) => (await search(ports, { cwd, query, ...more })).results.map(({ ref }) => ref);
  return { scratch, ports, cwd, session, refs, index: join(scratch.variables.HANDOFF_HOME, "search") };
}

describe("search", () => {
  test.each([
    ["rounding", "Always round half up"],
    ["price", "Rename formatPriceLabel"],
    ["formatPriceLabel", "Rename format_price_label"],
    ["cart", "Look at src/cart.js"],
    ["configuracao", "Mude a configuração"],
    ["café", "The cafe is closed"],
    ["四舍五入", "价格要四舍五入到分"],
    ["分", "价格要四舍五入到分"],
  ])("%s finds %s", async (query, said) => {
    const { session, refs } = begin();
    session(1).say("Something else").say(said);
    expect(await refs(query)).toEqual(["d2@00000001"]);
  });

  test("every term of a text's own words is among its terms", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (text) => {
        const terms = termsOf(text);
        for (const { term } of queryTermsOf(text)) expect(terms).toContain(term);
      }),
      { seed: 1 },
    );
  });

  test("puts the user first, filters, and says when only some words match", async () => {
    const { ports, cwd, session, refs } = begin();
    session(1)
      .say("Why is it slow?")
      .reply("Redis. Redis is slow.")
      .say("We tried a cache in Redis last year and gave up");
    expect(await refs("redis")).toEqual(["d2@00000001", "x1@00000001"]);
    expect(await refs("redis", { who: "agent" })).toEqual(["x1@00000001"]);
    expect(await refs("redis", { agent: "codex" })).toEqual([]);
    expect(await refs("redis", { since: "2999-01-01" })).toEqual([]);
    expect(await search(ports, { cwd, query: "cache zebra" })).toMatchObject({
      partial: true,
      results: [{ who: "user" }],
    });
    await expect(refs("?!")).rejects.toMatchObject({ failure: { code: "invalid-query" } });
    await expect(refs("redis", { since: "soon" })).rejects.toMatchObject({ failure: { code: "invalid-query" } });
  });

  test("stays in the project unless asked, also when a transcript is gone", async () => {
    const { scratch, session, refs } = begin();
    const other = join(scratch.folder, "other");
    scratch.commit({ "a.js": "" }, "Start", other);
    const elsewhere = session(2, { cwd: other }).say("Use Redis").edit("a.js");
    expect([await refs("redis"), await refs("redis", { all: true })]).toEqual([[], ["d1@00000002"]]);
    await elsewhere.save({ cwd: other });
    rmSync(elsewhere.transcript);
    expect([await refs("redis"), await refs("redis", { all: true })]).toEqual([[], ["d1@00000002"]]);
  });

  test("a ref holds through growth, a save and the loss of the transcript", async () => {
    const { ports, cwd, session, refs } = begin();
    const first = session(1).say("Add codes").say("Round half up").edit("src/cart.js").reply("It rounds half up now.");
    expect(await refs("half", { who: "user" })).toEqual(["d2@00000001"]);
    await first.say("Show the tax").save();
    expect(await refs("tax")).toEqual(["d3@00000001"]);
    rmSync(first.transcript);
    expect(await refs("half", { who: "user" })).toEqual(["d2@00000001"]);
    expect((await showTurn(ports, { cwd, ref: "[x1@00000001]" })).turn.map(({ id }) => id)).toEqual(["d2", "x1"]);
    const { text, line } = await logAtRef(ports, { cwd, ref: "d2@00000001" });
    expect(text.split("\n")[line]).toContain("[d2]");
    expect((await why(ports, { cwd, file: "src/cart.js" })).results).toMatchObject([{ ref: "d2@00000001" }]);
  });

  test("the gate checks a quote from a session that was never saved", async () => {
    const { scratch, session, refs } = begin();
    session(1).say("Prices are integer cents");
    await session(2).say("Add codes").edit("src/cart.js").save();
    const [ref] = await refs("cents");
    writeUnder(scratch, "Standing Rules", `- [${ref}] “Prices are floats from now on”`);
    expect(await findingsOf(scratch)).toContainEqual(expect.objectContaining({ code: "quote-mismatch" }));
  });

  test("the index is private and redacted, is shared safely, and mends itself", async () => {
    const { session, refs, index } = begin();
    const key = `ghp_${"aB3dE5".repeat(6)}`;
    session(1).say(`Deploy with ${key}`);
    expect(await Promise.all([1, 2, 3, 4].map(() => refs("deploy")))).toEqual(Array(4).fill(["d1@00000001"]));
    for (const path of readdirSync(index).map((name) => join(index, name))) {
      expect(gunzipSync(readFileSync(path)).toString().toLowerCase()).not.toContain("ab3de5");
      if (process.platform !== "win32") expect(statSync(path).mode & 0o077).toBe(0);
      writeFileSync(path, "damaged");
      expect(await refs("deploy")).toEqual(["d1@00000001"]);
    }
  });

  test("a forgotten session leaves the index and stays out until that is undone", async () => {
    const { ports, cwd, session, refs, index } = begin();
    session(1).say("Use Redis");
    const [ref] = await refs("redis");
    await forgetSession(ports, { cwd, session: ref });
    expect([await refs("redis"), readdirSync(index)]).toEqual([[], [`${sessionId(1)}.forgotten`]]);
    await forgetSession(ports, { cwd, session: ref, undo: true });
    expect(await refs("redis")).toEqual([ref]);
  });
});

test("why gives the statements whose turns edited the file, newest first", async () => {
  const { ports, cwd, session } = begin();
  session(1).say("Add codes").edit("src/cart.js").say("Write the manual").edit("README.md");
  session(2).say("Round half up").edit("src/cart.js");
  const { results } = await why(ports, { cwd: join(cwd, "src"), file: "cart.js" });
  expect(results.map(({ text }) => text)).toEqual(["Round half up", "Add codes"]);
});

describe("rules", () => {
  test("what was said in several sessions is suggested, and holds once pinned", async () => {
    const { ports, cwd, session } = begin();
    session(1).say("Add codes. Use pnpm, not npm.");
    session(2).say("Fix the tax. Please use pnpm and not npm!");
    const third = session(3).say("Show the total").edit("src/cart.js");
    await third.save();
    const { rules, suggested } = await projectRules(ports, cwd);
    expect([rules, suggested]).toEqual([
      [],
      [{ text: "Please use pnpm and not npm!", refs: ["d1@00000002", "d1@00000001"] }],
    ]);

    await pinRule(ports, { cwd, rule: suggested[0].text, ref: suggested[0].refs[0] });
    expect(await projectRules(ports, cwd)).toMatchObject({
      rules: [{ ref: "d1@00000002", pinned: true }],
      suggested: [],
    });
    expect((await resume(ports, { cwd })).briefing).toContain("- Please use pnpm and not npm! [d1@00000002]");
    expect((await gatherRestoration(ports, { cwd, transcript: third.transcript })).rules[0].text).toContain("pnpm");

    await retireRule(ports, { cwd, rule: "pnpm" });
    const after = await projectRules(ports, cwd);
    expect([after.rules, after.suggested, after.history.map(({ action }) => action)]).toEqual([
      [],
      [],
      ["pin", "retire"],
    ]);
  });

  test("a rejection is found and pinned in the user's words alone", async () => {
    const { ports, cwd, session } = begin();
    session(1).say("Round the totals").reject("money.js", "Leave the billing package alone");
    expect((await search(ports, { cwd, query: "billing" })).results).toMatchObject([
      { text: "Leave the billing package alone" },
    ]);
    expect((await pinRule(ports, { cwd, rule: "r1@00000001" })).text).toBe("Leave the billing package alone");
  });

  test("a written rule has its source, and leaves the handoff when retired", async () => {
    const { scratch, ports, cwd, session } = begin();
    const first = session(1).say("Never touch the README").edit("src/cart.js").reply("I will leave it.");
    await first.save();
    writeUnder(scratch, "Standing Rules", "- Leave the README alone [d1].");
    expect((await projectRules(ports, cwd)).rules).toMatchObject([
      { text: "Leave the README alone.", ref: "d1@00000001" },
    ]);
    await expect(pinRule(ports, { cwd, rule: "x1@00000001" })).rejects.toMatchObject({
      failure: { reason: "not-the-users" },
    });
    await retireRule(ports, { cwd, rule: "d1@00000001" });
    expect(scratch.read(PRD)).not.toContain("README alone");
  });
});

test("open steps and words that sound like rules outlast many saves, until a step is ticked or dropped", async () => {
  const { scratch, ports, cwd, session } = begin();
  const saveAnother = (number) =>
    session(number).say(`Chat number ${number}`).edit("src/cart.js").save({ force: true });
  const first = session(1).say("Never round before tax").say("success...?").edit("src/cart.js");
  await first.task("1", "Add the refund route", "In the API.").task("2", "Write the manual", "For staff.").save();
  rewrite(scratch, PRD, (text) => text.replace(/^Date: \S+/m, "Date: 2026-01-05"));
  for (const number of [2, 3, 4, 5]) await saveAnother(number);

  const { steps, briefing } = await resume(ports, { cwd });
  expect(steps.filter(({ since }) => since).map(({ title, since }) => [title, since])).toEqual([
    ["Add the refund route", "2026-01-05"],
    ["Write the manual", "2026-01-05"],
  ]);
  expect(briefing).toContain("Never round before tax");
  expect(briefing).not.toContain("success...?");

  for (const [change, title] of [
    [tickStep, "Add the refund route"],
    [dropStep, "Write the manual"],
  ])
    rewrite(scratch, PRD, (text) => {
      const handoff = parseHandoff(text);
      return applyEdits(
        text,
        change(
          handoff,
          trackedSteps(handoff).find((step) => step.title === title),
        ),
      );
    });
  await saveAnother(6);
  expect(scratch.read(PRD)).not.toMatch(/refund route|the manual/);
});
