import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extract } from "../../../src/features/extract/extract";
import { previewLog, updateWorkingLog } from "../../../src/features/extract/working-log";
import { unsavedDirections } from "../../../src/features/meter/unsaved";
import { unnumberedItem } from "../../../src/log/entry-item";
import { recordItems } from "../../../src/log/ids";
import { readPublishedLog, readWorkingLog } from "../../../src/log/log-store";
import { publishedRoot } from "../../../src/log/session-state";
import { anchorsOf, createProject, portsOn, PRD, readJson, sessionId, startSession } from "../../support/saving";
import { CLAUDE_SESSIONS } from "../../support/scratch";
import { toLines } from "../../support/sessions";

const forgetState = (scratch) => rmSync(scratch.variables.HANDOFF_HOME, { recursive: true });
const logOf = (result) => readFileSync(result.log_path, "utf8");
const change = (path, from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to));

function begin() {
  const scratch = createProject();
  return { scratch, session: startSession(scratch).say("One").reply("Fine.").say("Two").edit("src/cart.js") };
}

test("extract writes the LOG and the manifest, out of git's sight, and nothing else", async () => {
  const { scratch, session } = begin();
  const result = await session.extract();
  expect(result).toMatchObject({
    session: session.id,
    agent: "claude-code",
    gate_items: ["d1", "d2"],
    damaged_lines: 0,
  });
  expect(readdirSync(join(scratch.project, ".claude"), { recursive: true }).sort()).toEqual(
    ["", ".gitignore", `LOG-${session.id}.md`, `manifest-${session.id}.json`].map((name) => join("ata", name)),
  );
  expect(scratch.git(["status", "--porcelain"])).toBe("");
  expect(readJson(result.manifest_path).snapshot).toMatchObject({
    branch: "main",
    commit: scratch.git(["rev-parse", "HEAD"]),
    files: { "src/cart.js": expect.any(String) },
  });
});

test("a setting turns the .gitignore off, and one that was deleted does not come back", async () => {
  const off = begin();
  off.scratch.write({ ".claude/handoff.json": '{ "ignoreLogs": false }' });
  await off.session.extract();
  const deleted = begin();
  await deleted.session.extract();
  rmSync(join(deleted.scratch.project, ".claude/ata/.gitignore"));
  await deleted.session.extract();
  for (const { scratch } of [off, deleted])
    expect(existsSync(join(scratch.project, ".claude/ata/.gitignore"))).toBe(false);
});

test("a rewound prompt keeps its id, is marked, and is no longer gated", async () => {
  const { session } = begin();
  const rewind = session.reply("Edited.").mark();
  await session.say("Use floats").reply("Sure.").extract();
  const result = await rewind().say("Use cents").extract();
  expect(anchorsOf(result)).toEqual({ d1: "one", d2: "two", d4: "use cents" });
  expect(logOf(result)).toMatch(/\[d3\] \S+ · Direction \(retracted\)\n\n> Use floats/);
});

test("a subagent file that appears late gets the next free numbers", async () => {
  const scratch = createProject();
  const transcripts = scratch.addSessions("claude-code");
  const subagent = transcripts.find((path) => path.includes("subagents"));
  const content = readFileSync(subagent);
  const run = () => extract(portsOn(scratch), { cwd: scratch.project, session: CLAUDE_SESSIONS.decisions });
  rmSync(subagent);
  const before = anchorsOf(await run());
  writeFileSync(subagent, content);
  expect(anchorsOf(await run())).toEqual({ ...before, r3: "one docs file is enough" });
});

test("nothing is dropped when the transcript shrinks, is rewritten or is deleted", async () => {
  const { scratch, session } = begin();
  await session.extract();
  forgetState(scratch);
  const [first] = readFileSync(session.transcript, "utf8").split("\n");
  writeFileSync(session.transcript, `${first.replace("One", "Other words")}\n`);
  const all = { d1: "one", d2: "two", d3: "other words" };
  expect(anchorsOf(await session.extract())).toEqual(all);

  rmSync(session.transcript);
  const result = await extract(portsOn(scratch), { cwd: scratch.project, session: session.id });
  expect(anchorsOf(result)).toEqual(all);
  expect(logOf(result)).toContain("> Fine.");
});

test("ids survive any series of reads that add, lose, reorder or rename entries", () => {
  const pool = Array.from({ length: 12 }, (_, n) => ({
    kind: n % 3 ? "direction" : "message",
    via: "prompt",
    text: n % 4 ? `words ${n}.` : "ok",
    ts: new Date(n * 1000).toISOString(),
    source: "main",
  }));
  const read = fc.tuple(fc.shuffledSubarray(pool), fc.constantFrom("old", "new"));
  fc.assert(
    fc.property(fc.array(read, { maxLength: 6 }), (reads) => {
      let items = [];
      for (const [entries, reader] of reads) {
        const identity = ({ id, ts }) => `${id} ${ts}`;
        const fresh = entries.map((entry) => unnumberedItem({ ...entry, key: reader + entry.ts }));
        const next = recordItems(items, fresh);
        expect(next.map(identity)).toEqual(expect.arrayContaining(items.map(identity)));
        expect(new Set(next.map(({ id }) => id)).size).toBe(next.length);
        expect(new Set(next.map(({ ts }) => ts)).size).toBe(next.length);
        items = next;
      }
    }),
  );
});

test("an edited LOG is archived, and its words are put right", async () => {
  const { scratch, session } = begin();
  const first = await session.extract();
  const original = logOf(first);
  change(first.log_path, "> Two", "> Zwei\n\nMy remark");
  const place = { handoffPath: join(scratch.project, PRD), projectRoot: scratch.project, session: session.id };
  expect(await readPublishedLog(portsOn(scratch), place)).toMatchObject({ edited: true });

  const { notices } = await session.extract();
  expect(notices).toEqual([{ code: "log-archived", path: expect.any(String) }]);
  expect(readFileSync(notices[0].path, "utf8")).toContain("My remark");
  expect(logOf(first)).toBe(original);
});

test("the working copy brings back what was cut from the LOG of a deleted transcript", async () => {
  const { scratch, session } = begin();
  const first = await session.extract();
  const original = logOf(first);
  writeFileSync(first.log_path, original.slice(0, original.indexOf("### [d2]")));
  rmSync(session.transcript);
  await extract(portsOn(scratch), { cwd: scratch.project, session: session.id });
  expect(logOf(first)).toBe(original);
});

test.each(["", '{"session": "s", "items": [', "\0\0\0\0", '{"session": "s", "items": [{"id": "../x"}]}'])(
  "the broken manifest %j is kept and rebuilt from the LOG",
  async (broken) => {
    const { scratch, session } = begin();
    const first = await session.extract();
    forgetState(scratch);
    writeFileSync(first.manifest_path, broken);
    writeFileSync(session.transcript, readFileSync(session.transcript, "utf8").split("\n").slice(2).join("\n"));
    const result = await session.say("Three").extract();
    expect(anchorsOf(result)).toEqual({ d1: "one", d2: "two", d3: "three" });
    expect(result.notices).toEqual([{ code: "manifest-rebuilt", path: expect.any(String) }]);
    expect(readFileSync(result.notices[0].path, "utf8")).toBe(broken);
  },
);

test("a manifest from a newer release is refused and left alone", async () => {
  const { session } = begin();
  const { manifest_path } = await session.extract();
  change(manifest_path, '"format_version": 2', '"format_version": 3');
  await expect(session.extract()).rejects.toMatchObject({ failure: { code: "newer-format", version: 3 } });
  expect(readJson(manifest_path).format_version).toBe(3);
});

test("a LOG that is one write ahead of its manifest is not taken for edited", async () => {
  const { session } = begin();
  const { manifest_path } = await session.extract();
  const old = readFileSync(manifest_path);
  await session.say("Three").extract();
  writeFileSync(manifest_path, old);
  expect(await session.extract()).toMatchObject({ notices: [], gate_items: ["d1", "d2", "d3"] });
});

test("published ids win over the working copy's, and follow the session to another project", async () => {
  const { scratch, session } = begin();
  const first = await session.extract();
  forgetState(scratch);
  rmSync(join(scratch.project, ".claude"), { recursive: true });
  await updateWorkingLog(portsOn(scratch), session);
  const other = createProject();
  const published = await extract(portsOn(other), { cwd: scratch.project, transcript: session.transcript });
  change(published.manifest_path, '"id":"d2"', '"id":"d7"');
  change(published.log_path, "[d2]", "[d7]");
  expect(anchorsOf(await session.say("Three").extract())).toEqual({ d1: "one", d7: "two", d8: "three" });

  const moved = await session.edit(join(other.project, "a.js"), join(other.project, "b.js")).extract();
  expect(moved.scope.project_root).toBe(other.project);
  expect(anchorsOf(moved)).toEqual(anchorsOf(first));
});

test("the working LOG is private, leaves the project alone, and is no save", async () => {
  const { scratch, session } = begin();
  const ports = portsOn(scratch);
  const { logPath } = await updateWorkingLog(ports, session);
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  if (process.platform !== "win32") expect(statSync(logPath).mode & 0o077).toBe(0);
  expect((await readWorkingLog(ports, session.id)).items.map(({ id }) => id)).toEqual(["d1", "x1", "d2"]);

  const unsaved = async () => unsavedDirections(ports, await ports.sessions.read(session.transcript));
  expect(await unsaved()).toBe(2);
  await session.extract();
  expect(await unsaved()).toBe(2);
  await session.save({ yes: true });
  expect(await unsaved()).toBe(0);
  session.say("Three").command("/handoff", "later");
  expect(await unsaved()).toBe(1);
});

test("a preview has the text that extract would write, and writes nothing", async () => {
  const { scratch, session } = begin();
  const { text } = await previewLog(portsOn(scratch), session);
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
  expect(await readWorkingLog(portsOn(scratch), session.id)).toBeUndefined();
  expect(logOf(await session.extract())).toBe(text);
});

test("working LOGs are pruned after 90 days, or as HANDOFF_KEEP_DAYS says", async () => {
  const scratch = createProject();
  const keep = (number, variables) =>
    updateWorkingLog(portsOn(scratch, variables), startSession(scratch, { id: sessionId(number) }).say("Hi"));
  const age = ({ logPath }, days) =>
    utimesSync(join(logPath, ".."), new Date(), new Date(Date.now() - days * 86_400_000));
  const [older, newer] = [await keep(1), await keep(2)];
  age(older, 91);
  age(newer, 89);
  await keep(3);
  expect([existsSync(older.logPath), existsSync(newer.logPath)]).toEqual([false, true]);
  await keep(4, { HANDOFF_KEEP_DAYS: "30" });
  expect(existsSync(newer.logPath)).toBe(false);
});

test("with no session named, the calling agent's is taken, else the newest", async () => {
  const scratch = createProject();
  const older = startSession(scratch).say("Old");
  const newer = startSession(scratch, { id: sessionId(2), began: Date.now() - 60_000 }).say("New");
  utimesSync(older.transcript, new Date(0), new Date(Date.now() - 3_000_000));
  const chosen = async (variables, cwd = scratch.project) =>
    (await extract(portsOn(scratch, variables), { cwd })).session;
  expect(await chosen({})).toBe(newer.id);
  expect(await chosen({}, join(scratch.project, "src"))).toBe(newer.id);
  expect(await chosen({ CLAUDE_CODE_SESSION_ID: older.id })).toBe(older.id);
  expect(await chosen({ CODEX_THREAD_ID: "not-on-this-machine" })).toBe(newer.id);
  await expect(chosen({}, createProject().project)).rejects.toMatchObject({ failure: { code: "no-session" } });
});

test("a cancelled extract writes nothing", async () => {
  const { scratch, session } = begin();
  const input = { cwd: scratch.project, transcript: session.transcript };
  await expect(extract(portsOn(scratch), input, { signal: AbortSignal.abort() })).rejects.toThrow();
  expect(existsSync(join(scratch.project, ".claude"))).toBe(false);
});

test("rows with no uuid and no time keep their ids and kinds when the transcript loses its start", async () => {
  const scratch = createProject();
  const transcript = join(scratch.folder, "bare.jsonl");
  const extractRows = (...rows) => {
    writeFileSync(transcript, toLines(rows.map(([type, content]) => ({ type, message: { role: type, content } }))));
    return extract(portsOn(scratch), { cwd: scratch.project, transcript });
  };
  await extractRows(["user", "First"], ["assistant", "ok"], ["user", "Second"], ["user", "ok"]);
  const result = await extractRows(["user", "Second"], ["user", "ok"], ["user", "Third"]);
  expect(anchorsOf(result)).toEqual({ d1: "first", d2: "second", d3: "ok", d4: "third" });
  expect(result.by_kind).toEqual({ user_directive: 4, assistant_text: 1 });
});

test("a secret in the name of a file or of the branch stays out of the manifest", async () => {
  const { scratch, session } = begin();
  const token = `ghp_${"aB3dE5".repeat(6)}`;
  scratch.write({ [`${token}.txt`]: "" });
  scratch.git(["checkout", "-q", "-b", token]);
  expect(readFileSync((await session.extract()).manifest_path, "utf8")).not.toContain(token);
});

test("a LOG that has not changed is not written again, also when its transcript has shrunk", async () => {
  const { session } = begin();
  const { log_path } = await session.extract();
  const { ino } = statSync(log_path);
  await session.extract();
  writeFileSync(session.transcript, `${readFileSync(session.transcript, "utf8").split("\n")[0]}\n`);
  await session.extract();
  expect(statSync(log_path).ino).toBe(ino);
});

test("a working copy as long as the published LOG still gives the words that only it has", async () => {
  const { scratch, session } = begin();
  await session.extract();
  const original = readFileSync(session.transcript);
  const ata = join(scratch.project, ".claude", "ata");
  const aside = join(scratch.folder, "ata");
  renameSync(ata, aside);
  forgetState(scratch);
  change(session.transcript, "Two", "Six");
  await updateWorkingLog(portsOn(scratch), session);
  renameSync(aside, ata);
  writeFileSync(session.transcript, original);
  expect(Object.values(anchorsOf(await session.extract())).sort()).toEqual(["one", "six", "two"]);
});

test("the project is remembered when the working copy cannot be written", async () => {
  const { scratch, session } = begin();
  const ports = portsOn(scratch);
  const { manifestPath } = await updateWorkingLog(ports, session);
  rmSync(dirname(manifestPath), { recursive: true });
  mkdirSync(manifestPath, { recursive: true });
  expect((await session.extract()).notices).toMatchObject([{ code: "failure" }]);
  expect(await publishedRoot(ports, session.id)).toBe(scratch.project);
});
