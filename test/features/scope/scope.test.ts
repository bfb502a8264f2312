import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeQuestion } from "../../../src/features/save/wording";
import { readLayout } from "../../../src/project/layout";
import { findProjectRoot } from "../../../src/project/root";
import { createProject, makeOld, portsOn, PRD, sessionId, startSession } from "../../support/saving";
import { createScratch, writeTree } from "../../support/scratch";

const MONOREPO = { "turbo.json": "{}", "apps/web/package.json": "{}", "apps/api/package.json": "{}" };
const flagsOf = ({ question }) => describeQuestion(question).choices.map(({ flag }) => flag);

async function layoutOf(files) {
  const scratch = createScratch();
  scratch.write(files);
  const { multi, modules } = await readLayout(portsOn(scratch), scratch.project);
  return { multi, names: modules.map(({ name }) => name), scratch };
}

test.each([
  ["pnpm-workspace.yaml", "packages:\n  - 'parts/*'\n  - '!parts/old'\n"],
  ["package.json", '{ "workspaces": ["parts/{a,b}"] }'],
  ["package.json", '{ "workspaces": { "packages": ["./parts/**", "!**/old"] } }'],
  ["lerna.json", '{ "packages": ["parts/?"] }'],
  ["go.work", "go 1.22\nuse ./parts/a // first\nuse (\n\t./parts/b\n\t../outside\n)\n"],
  ["Cargo.toml", '[workspace]\nmembers = ["parts/*"]\nexclude = ["parts/old"]\n'],
  ["pyproject.toml", '[tool.uv.workspace]\nmembers = ["parts/a", "parts/b", "/etc"]\n'],
  ["pom.xml", "<modules><module>parts/a</module><!-- <module>parts/old</module> --><module>parts/b</module></modules>"],
  ["settings.gradle", "include ':parts:a',\n  ':parts:b'\n// include 'parts:old'"],
  ["settings.gradle.kts", 'include(\n  "parts:a",\n  "parts:b"\n)\nincludeBuild("parts/old")'],
])("%s marks a root and declares its modules: %j", async (file, text) => {
  const members = { "parts/a/package.json": "{}", "parts/b/package.json": "{}", "parts/old/package.json": "{}" };
  const { scratch, ...layout } = await layoutOf({ [file]: text, ...members });
  expect(layout).toEqual({ multi: true, names: ["a", "b"] });
  expect(await findProjectRoot(portsOn(scratch), join(scratch.project, "parts/a/src"))).toBe(scratch.project);
});

test.each([
  [{ "lerna.json": '{"packages":["p/*"]}', "p/a/package.json": "{}", "p/notes/todo.txt": "" }, true, ["a"]],
  [{ "nx.json": "{}", "libs/ui/project.json": "{}" }, true, ["ui"]],
  [{ "pnpm-workspace.yaml": "packages: [", "packages/a/package.json": "{}" }, true, ["a"]],
  [{ "client/package.json": "{}", "server/go.mod": "" }, true, ["client", "server"]],
  [{ "apps/shop/client/package.json": "{}", "apps/shop/server/package.json": "{}" }, false, ["shop"]],
  [{ "apps/web/package.json": "{}", "packages/web/package.json": "{}" }, true, ["apps/web", "packages/web"]],
  [{ "package.json": "{}", "node_modules/a/package.json": "{}", "examples/b/package.json": "{}" }, false, []],
  [{ "Cargo.toml": '[package]\nname = "workspace"', "settings.gradle": "rootProject.name = 'a'" }, false, []],
])("the modules of %j are found by their manifests", async (files, multi, names) => {
  expect(await layoutOf(files)).toMatchObject({ multi, names });
});

test("the nearest .git wins, folder or file, then the outermost marker, and never the home folder", async () => {
  const scratch = createScratch();
  writeTree(scratch.home, { ".git/HEAD": "", "a/turbo.json": "", "a/b/nx.json": "", "a/tree/.git": "gitdir: x" });
  const rootOf = (folder) => findProjectRoot(portsOn(scratch), join(scratch.home, folder));
  expect(await rootOf("a/tree/src")).toBe(join(scratch.home, "a/tree"));
  expect(await rootOf("a/b/src")).toBe(join(scratch.home, "a"));
  expect(await rootOf("plain")).toBe(join(scratch.home, "plain"));
  expect(await rootOf("plain/.claude/handoffs")).toBe(join(scratch.home, "plain"));
});

test("the module with most edit calls wins, and handoffs, plans and agent settings do not vote", async () => {
  const scratch = createProject(MONOREPO);
  const session = startSession(scratch).say("Go").edit("apps/web/a.js", "apps/web/a.js", "apps/api/b.js");
  session.edit("apps/api/CLAUDE.md", "apps/api/HANDOFF.md", "apps/api/x.plan.json", "apps/api/.claude/settings.json");
  expect((await session.save()).scope).toMatchObject({
    multi: true,
    modules: ["api", "web"],
    module: "web",
    module_ambiguous: false,
    handoff_path: join(scratch.project, ".claude", "HANDOFF-web.md"),
  });
  expect(scratch.read(".claude/HANDOFF-web.md")).toContain("\nModule: web\n");
});

test("a tie is asked about once, and only --module settles it", async () => {
  const scratch = createProject(MONOREPO);
  const session = startSession(scratch).say("Go").edit("apps/web/a.js", "apps/api/b.js");
  expect(flagsOf(await session.save({ yes: true, force: true }))).toEqual([
    "--module api",
    "--module web",
    "--module .",
  ]);
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  await expect(session.save({ module: "../x" })).rejects.toMatchObject({ failure: { code: "unknown-module" } });
  const { handoff_path } = await session.save({ module: "apps/api" });
  expect(await session.say("More").save()).toMatchObject({ handoff_path, scope: { module: "api" } });
});

test("a monorepo session that edited no module is asked which, and may take the whole project", async () => {
  const scratch = createProject(MONOREPO);
  const session = startSession(scratch).say("Go").edit("README.md");
  expect(flagsOf(await session.save())).toEqual(["--module api", "--module web", "--yes"]);
  expect((await session.save({ yes: true })).handoff_path).toBe(join(scratch.project, PRD));
});

test.each([
  ["Web App!", "HANDOFF-web-app.md"],
  ["商店", "HANDOFF-商店.md"],
  ["../../etc/x\n## Next Steps", "HANDOFF-etc-x-next-steps.md"],
])("the module %j is saved as %s", async (module, name) => {
  const scratch = createProject();
  expect((await startSession(scratch).say("Go").save({ module })).handoff_path).toBe(
    join(scratch.project, ".claude", name),
  );
});

test("in an umbrella folder the edits choose the project, and without edits the user does", async () => {
  const scratch = createScratch();
  const [one, two] = ["one", "two"].map((name) => join(scratch.project, name));
  for (const project of [one, two]) scratch.commit({ "package.json": "{}" }, "Start", project);
  const working = startSession(scratch).say("Go").edit("one/a.js", "two/a.js", "two/b.js");
  expect((await working.save()).scope).toMatchObject({
    project_root: two,
    project_root_is_boundary: true,
    from_edits: true,
  });

  const talking = startSession(scratch, { id: sessionId(2) }).say("Think");
  expect((await talking.save()).question).toEqual({
    code: "no-edits",
    root: scratch.project,
    isBoundary: false,
    projects: [one, two],
  });
  await talking.save({ project: "one" });
  expect((await talking.save()).handoff_path).toBe(join(one, PRD));
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
});

test("a session that edited nothing needs --yes, the first time", async () => {
  const session = startSession(createProject()).say("Think");
  expect(flagsOf(await session.save())).toEqual(["--yes"]);
  expect((await session.save({ yes: true })).scope.from_edits).toBe(false);
  expect((await session.save()).kind).toBe("saved");
});

test("a transcript from a folder that is not on this machine is saved where the command runs", async () => {
  const scratch = createProject(MONOREPO);
  const cwd = join(scratch.folder, "elsewhere", "shop");
  const { scope } = await startSession(scratch, { cwd }).say("Go").edit("apps/api/a.js").save();
  expect(scope).toMatchObject({ project_root: scratch.project, from_edits: true, module: "api" });
  expect(existsSync(join(scratch.folder, "elsewhere"))).toBe(false);
});

test("another session's PRD is protected while it is recent or from another branch", async () => {
  const scratch = createProject();
  await startSession(scratch).say("First").edit("src/cart.js").save();
  const before = scratch.read(PRD);
  const next = startSession(scratch, { id: sessionId(2) })
    .say("Second")
    .edit("src/cart.js");
  const recent = await next.save();
  expect([recent.question.reason, flagsOf(recent)]).toEqual(["recent", ["--force"]]);

  makeOld(scratch);
  scratch.git(["switch", "-q", "-c", "other"]);
  expect((await next.save()).question).toMatchObject({ reason: "branch", branch: "main" });
  expect(scratch.read(PRD)).toBe(before);
  scratch.git(["switch", "-q", "main"]);
  expect((await next.save()).kind).toBe("saved");
});

test("a free-form file is converted with all of its text, or archived, but never replaced unasked", async () => {
  const notes = "# Notes\n\nThe cache is *wrong*.\n\n## Next steps\n\n1. Flush the cache on deploy\n";
  for (const answer of [{ convert: true }, { force: true }]) {
    const scratch = createProject({ [PRD]: notes });
    makeOld(scratch);
    const session = startSession(scratch).say("Go").edit("a.js");
    expect(flagsOf(await session.save({ yes: true }))).toEqual(["--convert", "--force"]);
    expect(scratch.read(PRD)).toBe(notes);

    const { archived_path } = await session.save(answer);
    expect(scratch.read(archived_path.slice(scratch.project.length))).toBe(notes);
    expect(scratch.read(PRD)).toContain("Flush the cache on deploy");
    expect(scratch.read(PRD).includes("The cache is *wrong*.")).toBe("convert" in answer);
    expect(scratch.read(PRD)).toContain("- [d1] “Go”");
  }
});

test("a folder in the PRD's place is named as the cause", async () => {
  const scratch = createProject();
  mkdirSync(join(scratch.project, PRD), { recursive: true });
  await expect(startSession(scratch).say("Go").save({ force: true })).rejects.toMatchObject({
    failure: { code: "not-a-file" },
  });
});

test("edits made through a link to the project count with the rest", async () => {
  const scratch = createProject(MONOREPO);
  const link = join(scratch.folder, "link");
  symlinkSync(scratch.project, link, "junction");
  const session = startSession(scratch).say("Go").edit("apps/api/a.js", "apps/web/a.js", join(link, "apps/web/b.js"));
  expect((await session.extract()).scope).toMatchObject({ project_root: scratch.project, module: "web" });
});
