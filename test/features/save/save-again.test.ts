import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listBatons } from "../../../src/features/batons/batons";
import { listVersions, restoreVersion } from "../../../src/features/history/history";
import { parseHandoff } from "../../../src/handoff/parse";
import {
  createProject,
  portsOn,
  PRD,
  rewrite,
  sectionOf,
  sessionId,
  startSession,
  writeUnder,
} from "../../support/saving";

const titlesOf = (scratch) => parseHandoff(scratch.read(PRD)).steps.map(({ title }) => title);
const withoutDate = (text) => text.replace(/^Date: .*/m, "");

async function begin(files) {
  const scratch = createProject(files);
  const session = startSession(scratch).say("Add codes").say("Never use floats").edit("src/cart.js");
  await session.task("1", "Store codes").task("2", "Expire codes").task("3", "List codes").save();
  return { scratch, session };
}

test("saving again with nothing new changes nothing but the date", async () => {
  const { scratch, session } = await begin();
  const before = scratch.read(PRD);
  await session.save();
  expect(withoutDate(scratch.read(PRD))).toBe(withoutDate(before));
  expect(scratch.read(".claude/ata/INDEX.md").match(/^- /gm)).toHaveLength(1);
  expect(await listBatons(portsOn(scratch), { cwd: scratch.project })).toMatchObject([
    { handoff_path: join(scratch.project, PRD) },
  ]);
});

test("every written word stays, generated text is renewed, and what is new is added", async () => {
  const { scratch, session } = await begin();
  writeUnder(scratch, "Standing Rules", "- Prices are integer cents [d2].");
  rewrite(scratch, PRD, (text) =>
    text
      .replace(/(?<=## Summary\n\n)[^]*?(?=\n\n## )/, "Codes work, expiry does not.")
      .replace("{{why this work is being done}}", "Marketing needs codes.")
      .replace(/(Expire codes\n.*)\{\{what to do\}\}/, "$1Compare with the clock.")
      .replace("“Add codes”\n", "“Add codes” (ask Ana which)\n")
      .replace("## Extra Context", "## My Own Section\n\nKeep me.\n\n## Extra Context")
      .replace("Session:", "Frente: codes\nSession:"),
  );
  const result = await session
    .say("Add an admin page")
    .edit("src/admin.js")
    .finishTask("1")
    .task("4", "Admin page")
    .save();

  const text = scratch.read(PRD);
  for (const words of [
    "- Prices are integer cents [d2].",
    "Marketing needs codes.",
    "Compare with the clock.",
    "Keep me.",
    "Frente: codes",
  ]) {
    expect(text).toContain(words);
  }
  expect(sectionOf(scratch, "summary")).toBe("Codes work, expiry does not.");
  expect(text.match(/^### .*/gm)).toEqual(["### 1. Expire codes", "### 2. List codes", "### 3. Admin page"]);
  expect(text.match(/Files edited/g)).toHaveLength(1);
  expect(sectionOf(scratch, "done")).toMatch(/admin\.js[^]*Task completed: Store codes/);
  expect(sectionOf(scratch, "unfiled").match(/^- .*/gm)).toEqual([
    "- [d1] “Add codes” (ask Ana which)",
    "- [d3] “Add an admin page”",
  ]);
  expect(readFileSync(result.archived_path, "utf8")).toContain("Never use floats”");
});

test("a step or fact that someone deleted or renamed does not come back, but a deleted quote does", async () => {
  const { scratch, session } = await begin();
  rewrite(scratch, PRD, (text) =>
    text
      .replace(/### 3\.[^]*?(?=## Findings)/, "")
      .replace("Store codes", "Put codes in SQLite")
      .replace("- Agent: Claude Code\n", "")
      .replace(/- \[d2\].*\n/, ""),
  );
  await session.save();
  expect(titlesOf(scratch)).toEqual(["Put codes in SQLite", "Expire codes"]);
  expect(scratch.read(PRD)).not.toContain("Agent:");
  expect(sectionOf(scratch, "unfiled")).toContain("[d2]");
});

test("with its ata folder gone, a PRD still loses nothing and doubles nothing", async () => {
  const { scratch, session } = await begin();
  writeUnder(scratch, "Findings & Gotchas", "Rounding is half up.");
  const before = scratch.read(PRD);
  rmSync(join(scratch.project, ".claude", "ata"), { recursive: true });
  await session.save();
  expect(withoutDate(scratch.read(PRD))).toBe(withoutDate(before));
});

test("a PRD with CRLF line ends keeps them, and is renewed like any other", async () => {
  const { scratch, session } = await begin();
  rewrite(scratch, PRD, (text) => text.replaceAll("\n", "\r\n"));
  await session.say("One\nTwo").finishTask("2").save();
  expect(scratch.read(PRD)).not.toMatch(/(?<!\r)\n/);
  expect(titlesOf(scratch)).toEqual(["Store codes", "List codes"]);
});

test("waived items stay out of Not Yet Filed and are in the result", async () => {
  const { scratch, session } = await begin();
  rewrite(scratch, PRD, (text) => `${text}\n## Waived\n\n- [d1] only a greeting\n- [d2] obsolete now\n`);
  const { coverage } = await session.save();
  expect(coverage.waived).toEqual([
    { id: "d1", reason: "only a greeting" },
    { id: "d2", reason: "obsolete now" },
  ]);
  expect(scratch.read(PRD)).not.toContain("Not Yet Filed");
});

test("the language changes on request only while nobody has written in the draft", async () => {
  const { scratch, session } = await begin();
  await session.save({ language: "pt" });
  expect(scratch.read(PRD)).toMatch(/## Resumo[^]*\*\*Ação:\*\*/);
  writeUnder(scratch, "Resumo", "Quase pronto.");
  await session.save({ language: "en" });
  expect(parseHandoff(scratch.read(PRD)).language).toBe("pt");
});

test("an edited Goal line stands until a new goal is given", async () => {
  const { scratch, session } = await begin();
  await session.command("/handoff", "first goal").save();
  rewrite(scratch, PRD, (text) => text.replace("Goal: first goal", "Goal: my goal"));
  await session.save();
  expect(scratch.read(PRD)).toContain("\nGoal: my goal\n");
  await session.save({ goal: "new goal" });
  expect(scratch.read(PRD).match(/^Goal: .*/gm)).toEqual(["Goal: new goal"]);
});

test("after another session replaced its PRD, a session goes on from its archived one, and keeps the other's rules", async () => {
  const { scratch, session } = await begin();
  writeUnder(scratch, "Standing Rules", "- Cents only [d2].");
  writeUnder(scratch, "Context and Purpose", "The first session's own words.");
  await startSession(scratch, { id: sessionId(2) })
    .say("No ORM")
    .edit("a.js")
    .save({ force: true });
  writeUnder(scratch, "Standing Rules", "- No ORM [d1].");
  await session.say("More").save({ force: true });
  expect(scratch.read(PRD)).toContain("The first session's own words.");
  expect(sectionOf(scratch, "standing-rules")).toBe("- Cents only [d2].\n- No ORM [d1@00000002].");
});

test("written words follow the session when its edits move to another module", async () => {
  const scratch = createProject({ "apps/web/package.json": "{}", "apps/api/package.json": "{}" });
  const session = startSession(scratch).say("Go").edit("apps/web/a.js");
  await session.save();
  writeUnder(scratch, "Findings & Gotchas", "The proxy drops cookies.", ".claude/HANDOFF-web.md");
  await session.edit("apps/api/a.js", "apps/api/b.js").save();
  expect(scratch.read(".claude/HANDOFF-api.md")).toMatch(/Module: api\n[^]*The proxy drops cookies\./);
});

test("the history lists each replaced version, and a restore can be undone", async () => {
  const { scratch, session } = await begin();
  const [ports, handoffPath] = [portsOn(scratch), join(scratch.project, PRD)];
  const first = scratch.read(PRD);
  await session.say("Second").save();
  await session.say("Third").save();
  const third = scratch.read(PRD);
  const versions = await listVersions(ports, { handoffPath });
  expect(versions).toMatchObject([{ session: session.id, summary: "Add codes" }, { session: session.id }]);

  const { archivedPath } = await restoreVersion(ports, { handoffPath, versionPath: versions[1].path });
  expect(scratch.read(PRD)).toBe(first);
  await restoreVersion(ports, { handoffPath, versionPath: archivedPath });
  expect(scratch.read(PRD)).toBe(third);
  expect(await listVersions(ports, { handoffPath: join(scratch.project, "HANDOFF.md") })).toEqual([]);
  const foreign = { handoffPath, versionPath: join(scratch.project, "src/cart.js") };
  await expect(restoreVersion(ports, foreign)).rejects.toMatchObject({ failure: { code: "not-found" } });
});
