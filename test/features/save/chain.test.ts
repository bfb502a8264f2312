import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PHRASES } from "../../../src/features/draft/phrases";
import { carriedEntries, keepCarried } from "../../../src/features/edit/carried";
import { recordResume } from "../../../src/features/resume/resumed";
import { parseHandoff } from "../../../src/handoff/parse";
import { sectionNamed } from "../../../src/handoff/prd/vocabulary";
import { itemText } from "../../../src/log/item";
import { readPublishedLog } from "../../../src/log/log-store";
import { applyEdits } from "../../../src/platform/text";
import {
  createProject,
  findingsOf,
  makeOld,
  portsOn,
  PRD,
  rewrite,
  sectionOf,
  sessionId,
  startSession,
  writeUnder,
} from "../../support/saving";
import { createScratch } from "../../support/scratch";

const nth = (scratch, number, id = sessionId(number)) =>
  startSession(scratch, { id }).say(`Words of session ${number}`).edit("other.js");
const step = (number, title, files, decision = "none") =>
  `### ${number}. ${title}\n- **Action:** Do as [d1] says.\n- **Done when:** tests pass\n- **Problem:** it is wrong\n- **Likely files:** \`${files}\`\n- **Open decision:** ${decision}`;

async function wordsBehind(scratch, { id, session }) {
  const place = { handoffPath: join(scratch.project, PRD), projectRoot: scratch.project, session };
  return itemText((await readPublishedLog(portsOn(scratch), place)).items.find((item) => item.id === id));
}

test("rules and dead ends pass through five handoffs word for word, once each, with ids that open their own LOG", async () => {
  const scratch = createProject();
  for (let number = 1; number <= 5; number++) {
    const session = nth(scratch, number);
    await session.save({ force: true });
    writeUnder(scratch, "Standing Rules", `- Rule *${number}*,  as \`typed\` [d1]\n  - with a detail`);
    writeUnder(scratch, "Ruled Out", `Dead end ${number} failed [d1].`);
    await session.say("More").save();
  }
  const newestFirst = [5, 4, 3, 2, 1].map((number) => [number, number === 5 ? "[d1]" : `[d1@0000000${number}]`]);
  const lines = (role) => sectionOf(scratch, role).split("\n").filter(Boolean);
  expect(lines("standing-rules")).toEqual(
    newestFirst.flatMap(([n, id]) => [`- Rule *${n}*,  as \`typed\` ${id}`, "  - with a detail"]),
  );
  expect(lines("ruled-out")).toEqual(newestFirst.map(([n, id]) => `Dead end ${n} failed ${id}.`));

  const inherited = parseHandoff(scratch.read(PRD)).citations.filter(({ id, session }) => session && id === "d1");
  expect(inherited).toHaveLength(8);
  for (const citation of inherited)
    expect(await wordsBehind(scratch, citation)).toBe(`Words of session ${Number(citation.session)}`);
  expect((await findingsOf(scratch)).filter(({ code }) => !/placeholder|unreferenced-id/.test(code))).toEqual([]);
});

test("a quote beside an inherited id is checked while that session's LOG is here as it was written", async () => {
  const scratch = createProject();
  await nth(scratch, 1).save();
  await nth(scratch, 2).save({ force: true });
  const misquoted = async () =>
    (await findingsOf(scratch)).filter(({ code }) => code === "quote-mismatch").map(({ ids }) => ids);
  writeUnder(scratch, "Standing Rules", '- "words of session 1" [d1][d1@00000001]\n- "Any words at all" [d1@99999999]');
  expect(await misquoted()).toEqual([]);

  writeUnder(scratch, "Standing Rules", '- "Words of session 2" [d1@00000001]');
  expect(await misquoted()).toEqual([["d1@00000001"]]);

  rewrite(scratch, `.claude/ata/LOG-${sessionId(1)}.md`, (log) => log.replace("Words", "Edited words"));
  expect(await misquoted()).toEqual([]);
});

test("an inherited quote is not held against another session that was saved later under the same prefix", async () => {
  const scratch = createProject();
  // Codex's ids start with the time, so those of one minute share eight characters.
  await nth(scratch, 1, "01a2ab60-9000-7000-8000-000000000000").save();
  writeUnder(scratch, "Standing Rules", '- "Words of session 1" [d1]');
  await nth(scratch, 2).save({ force: true });
  await nth(scratch, 3, "01a2ab60-1000-7000-8000-000000000000").save({ force: true });
  expect(sectionOf(scratch, "standing-rules")).toBe('- "Words of session 1" [d1@01a2ab60]');
  expect((await findingsOf(scratch)).map(({ code }) => code)).not.toContain("quote-mismatch");
});

test("twenty handoffs do not bloat the PRD, and links lead back to all that faded", async () => {
  const scratch = createScratch();
  const sizes = [];
  for (let number = 10; number < 30; number++) {
    const session = nth(scratch, number);
    await (number === 10 ? session.task("1", "The first task") : session).save({ force: true });
    if (number === 10) writeUnder(scratch, "Standing Rules", "- The first rule.");
    writeUnder(scratch, "Discussions and Decisions", `- Decision ${number}.`);
    writeUnder(scratch, "Findings & Gotchas", `- Finding ${number}.`);
    sizes.push(scratch.read(PRD).length);
  }
  expect(new Set(sizes.slice(2)).size).toBe(1);
  expect(sectionOf(scratch, "standing-rules")).toBe("- The first rule.");
  expect(sectionOf(scratch, "carried-over")).toMatch(
    /nobody kept: 3,[^]*The first task[^]*Decision 28[^]*Finding 28[^]*session 28/,
  );

  let text = scratch.read(PRD);
  const follow = () => /\]\((ata\/history\/[^)]+)\)/.exec(text)?.[1];
  for (let link = follow(); link; link = follow()) text = readFileSync(join(scratch.project, ".claude", link), "utf8");
  expect(text).toContain("Decision 10.");
});

test.each(Object.entries(PHRASES))(
  "in %s, each group of Carried Over is read back as its section",
  (_, { carried }) => {
    expect(Object.values(carried).map((title) => sectionNamed(title)?.key)).toEqual(Object.keys(carried));
  },
);

test("what is kept is offered again, and a rule that was removed stays removed", async () => {
  const scratch = createProject();
  await nth(scratch, 1).save();
  writeUnder(scratch, "Standing Rules", "- A rule.");
  writeUnder(scratch, "Discussions and Decisions", "- Keep this [d1].\n- Not this.");
  const second = nth(scratch, 2);
  await second.save({ force: true });
  rewrite(scratch, PRD, (text) => {
    const handoff = parseHandoff(text.replace("- A rule.\n", ""));
    return applyEdits(handoff.text, keepCarried(handoff, carriedEntries(handoff).slice(0, 1)));
  });
  await second.save();
  await nth(scratch, 3).save({ force: true });
  expect(sectionOf(scratch, "carried-over")).toContain("- Keep this [d1@00000001].");
  expect(scratch.read(PRD)).not.toMatch(/Not this|A rule/);
});

test("unfinished steps are carried over with their status, and plan steps are not doubled", async () => {
  const plan = { status: "active", phases: [{ items: [{ id: "P1", title: "From the plan" }] }] };
  const scratch = createProject({
    "a.js": "",
    "b.js": "",
    "c.js": "",
    ".claude/plans/x.plan.json": JSON.stringify(plan),
  });
  await nth(scratch, 1).save();
  const steps = [
    step(1, "Gone", "a.js"),
    step(2, "Touched", "b.js"),
    step(3, "Waits", "c.js", "Which zone?"),
    step(4, "Ready", "c.js"),
  ];
  writeUnder(scratch, "Next Steps", [...steps, "### 5. ~~Finished~~"].join("\n\n"));
  rmSync(join(scratch.project, "a.js"));
  scratch.write({ "b.js": "changed" });
  const { coverage } = await nth(scratch, 2).save({ force: true });

  const carried = sectionOf(scratch, "carried-over");
  expect([...carried.matchAll(/#### (.*)\n- \*\*Status:\*\* (\S+)/g)].map((match) => match.slice(1))).toEqual([
    ["Gone", "missing-files"],
    ["Touched", "changed"],
    ["Waits", "blocked"],
    ["Ready", "ready"],
  ]);
  expect(carried).toContain("- **Action:** Do as [d1@00000001] says.");
  expect(parseHandoff(scratch.read(PRD)).steps).toMatchObject([{ title: "P1 · From the plan" }]);
  expect(coverage.unreferenced).toEqual(["d1"]);
});

test("every spelling of an id gains the prefix, so none counts for the new session", async () => {
  const scratch = createProject();
  await nth(scratch, 1).say("b").say("c").save();
  writeUnder(
    scratch,
    "Standing Rules",
    "One rule in words [d1, d2] and `[d3]` too.\n\nA second rule here [d1–d3].\n\n> My own note [d1]",
  );
  writeUnder(scratch, "Ruled Out", "| What | Why |\n|---|---|\n| ORM | slow [d1][d2] |");
  const { coverage } = await nth(scratch, 2).say("b").say("c").save({ force: true });
  expect(coverage.referenced).toEqual([]);
  expect(sectionOf(scratch, "standing-rules")).toContain("[d1@00000001, d2@00000001] and `[d3@00000001]`");
  expect(sectionOf(scratch, "ruled-out")).toBe("| What | Why |\n|---|---|\n| ORM | slow [d1@00000001][d2@00000001] |");
});

test("sessions whose ids begin with the time get longer prefixes, and older prefixes still resolve", async () => {
  const scratch = createProject();
  for (const [number, id] of ["01a2ab60-1000", "01a2ab60-1100", "01a2ab60-1110"].entries()) {
    await nth(scratch, number, id).save({ force: true });
    writeUnder(scratch, "Standing Rules", `- Rule ${number} [d1]`);
  }
  const inherited = parseHandoff(scratch.read(PRD)).citations.filter(({ session }) => session);
  expect(sectionOf(scratch, "standing-rules")).toMatch(/Rule 1 \[d1@01a2ab60-110\]\n- Rule 0 \[d1@01a2ab60-10\]/);
  expect(await wordsBehind(scratch, inherited[1])).toBe("Words of session 0");
  expect(await wordsBehind(scratch, { id: "d1", session: "01a2ab60" })).toBe("Words of session 0");
});

test("a session inherits from the handoff that it resumed, and may replace that one at once", async () => {
  const scratch = createProject();
  await nth(scratch, 1).save();
  await recordResume(portsOn(scratch), { handoffPath: join(scratch.project, PRD), sessionId: sessionId(2) });
  expect((await nth(scratch, 2).save()).kind).toBe("saved");

  scratch.write({
    "docs/HANDOFF.md": "# Notes\n\n## What we tried\n\n- Polling was too slow.\n\n## Next steps\n\n- Add a webhook\n",
  });
  makeOld(scratch);
  await recordResume(portsOn(scratch), { handoffPath: join(scratch.project, "docs/HANDOFF.md") });
  const launched = startSession(scratch, { id: sessionId(3), began: Date.now() })
    .say("Go")
    .edit("a.js");
  expect((await launched.save()).question).toMatchObject({ code: "overwrite", reason: "other-work" });
  await launched.save({ force: true });
  expect(sectionOf(scratch, "ruled-out")).toBe("- Polling was too slow.");
  expect(sectionOf(scratch, "carried-over")).toContain("#### Add a webhook");
  expect(scratch.read(PRD)).not.toContain("session 2");
});

test("of two handoffs that are resumed minutes apart, each session inherits from its own", async () => {
  const scratch = createProject({
    "cart/HANDOFF.md": "## What we tried\n\n- Floats drifted.\n",
    "mail/HANDOFF.md": "## What we tried\n\n- Polling was too slow.\n",
  });
  const began = Date.now() - 600_000;
  for (const [minutes, name] of ["cart", "mail"].entries()) {
    const ports = { ...portsOn(scratch), now: () => new Date(began + minutes * 60_000) };
    await recordResume(ports, { handoffPath: join(scratch.project, name, "HANDOFF.md") });
  }
  const first = startSession(scratch, { began }).edit("a.js");
  for (let second = 0; second < 90; second++) first.reply("Working.");
  await first.say("Go on").save();
  expect(sectionOf(scratch, "ruled-out")).toBe("- Floats drifted.");
});

test("a fence that the previous handoff left open swallows nothing of the new one", async () => {
  const scratch = createProject({
    [PRD]: "# Session Handoff — PRD\nSession: older-session\n\n## Standing Rules\n\n```sh\nnpm ci\n",
  });
  await nth(scratch, 1).save({ force: true });
  expect(sectionOf(scratch, "standing-rules")).toBe("```sh\nnpm ci\n```");
  expect(sectionOf(scratch, "unfiled")).toContain("[d1]");
});

test("a placeholder left under a step is not carried over", async () => {
  const scratch = createProject();
  await nth(scratch, 1).save();
  writeUnder(scratch, "Next Steps", "### 1. Bump the version (trivial)");
  await nth(scratch, 2).save({ force: true });
  expect(sectionOf(scratch, "carried-over")).toContain("Bump the version");
  expect(sectionOf(scratch, "carried-over")).not.toContain("{{");
});

test("a plan phase whose items are null does not cost the plan its other steps", async () => {
  const phases = [{ items: null }, { items: [{ id: "F1", title: "Expire codes" }] }];
  const scratch = createProject({ ".claude/plans/a.plan.json": JSON.stringify({ phases }) });
  await nth(scratch, 1).save();
  expect(sectionOf(scratch, "next-steps")).toContain("F1 · Expire codes");
});

test("a session in another module neither claims a launch nor costs that module its rules", async () => {
  const scratch = createProject({
    "pnpm-workspace.yaml": "packages: [apps/*]\n",
    "apps/api/package.json": "{}",
    "apps/web/package.json": "{}",
  });
  const [api, web] = ["api", "web"].map((name) => `.claude/HANDOFF-${name}.md`);
  for (const [index, name] of ["api", "web"].entries()) {
    await startSession(scratch, { id: sessionId(index + 1) })
      .say("Begin here")
      .edit(`apps/${name}/a.js`)
      .save();
    writeUnder(scratch, "Standing Rules", `- Rule of ${name}.`, [api, web][index]);
  }
  await recordResume(portsOn(scratch), { handoffPath: join(scratch.project, api) });
  await startSession(scratch, { id: sessionId(3), began: Date.now() })
    .say("Tidy up")
    .edit("apps/web/b.js")
    .save({ yes: true });
  expect(sectionOf(scratch, "standing-rules", web)).toBe("- Rule of web.");

  await recordResume(portsOn(scratch), { handoffPath: join(scratch.project, api), sessionId: sessionId(4) });
  await startSession(scratch, { id: sessionId(4) })
    .say("Move on to the web")
    .edit("apps/web/c.js")
    .save({ yes: true });
  expect(sectionOf(scratch, "standing-rules", web)).toMatch(/Rule of api[^]*Rule of web/);
});

test("a save inherits the steps under a heading that only the project's aliases name", async () => {
  const scratch = createProject({
    ".claude/handoff.json": JSON.stringify({ headingAliases: { "next-steps": ["Radar"] } }),
    "docs/HANDOFF.md": "# Notes\n\n## Radar\n\n- Add a webhook\n- Drop the poller\n",
  });
  await recordResume(portsOn(scratch), {
    handoffPath: join(scratch.project, "docs/HANDOFF.md"),
    sessionId: sessionId(1),
  });
  await startSession(scratch).say("Carry on with it").edit("a.js").save();
  expect(sectionOf(scratch, "carried-over")).toMatch(/Add a webhook[^]*Drop the poller/);
});
