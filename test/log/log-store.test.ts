import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { refreshLog } from "../../src/features/extract/refresh-log";
import { updateWorkingLog } from "../../src/features/extract/working-log";
import { sealOf } from "../../src/log/log-file";
import { hashText } from "../../src/platform/hash";
import { createProject, findingsOf, portsOn, PRD, readJson, startSession } from "../support/saving";
import { writeTree } from "../support/scratch";

const BLOCK = "\n### [z1] 2026-01-01T00:00:00.000Z · Sketch\n\n**Caption**\n\n> Round once, at the end\n";
const ROW = { id: "z1", type: "sketch", ts: "2026-01-01T00:00:00.000Z", gate: false, width: 3 };
const read = (path) => readFileSync(path, "utf8");

/** Rewrites a LOG as another release would, with a valid checksum. */
function reseal(path, { version = 2, more = "" }) {
  const [title, , ...rest] = (read(path) + more).split("\n");
  const checksum = hashText([title, ...rest].join("\n"));
  writeFileSync(path, [title, `<!-- handoff-log ${version} ${checksum} -->`, ...rest].join("\n"));
}

async function saved() {
  const scratch = createProject();
  const session = startSession(scratch);
  session.say("One");
  session.edit("src/cart.js");
  return { ...(await session.save()), scratch, session };
}

test.each([true, false])("an item of an unknown kind outlives every rewrite (in the manifest: %s)", async (listed) => {
  const { scratch, session, log_path, manifest_path } = await saved();
  reseal(log_path, { more: BLOCK });
  const manifest = readJson(manifest_path);
  if (listed) writeFileSync(manifest_path, JSON.stringify({ ...manifest, items: [ROW, ...manifest.items] }));
  expect((await findingsOf(scratch)).map(({ code }) => code)).not.toContain("log-edited");

  for (const words of ["Two", "Three"]) {
    const working = await updateWorkingLog(portsOn(scratch), session.say(words));
    expect(read(working.logPath).split(BLOCK)).toHaveLength(2);
    expect((await session.save()).notices.map(({ code }) => code)).toEqual(["quotes-in-git"]);
    expect(read(log_path).split(BLOCK)).toHaveLength(2);
    expect(read(log_path)).toContain(`> ${words}`);
    expect(sealOf(read(log_path))).toBe("intact");
    expect(readJson(manifest_path).items.filter(({ id }) => id === "z1")).toEqual(listed ? [ROW] : []);
  }
});

test.each(["log_path", "working"])("a newer LOG is left as it is, even with no manifest: %s", async (which) => {
  const { scratch, session, ...paths } = await saved();
  const { logPath, manifestPath } =
    which === "working"
      ? await updateWorkingLog(portsOn(scratch), session)
      : { logPath: paths.log_path, manifestPath: paths.manifest_path };
  reseal(logPath, { version: 12 });
  rmSync(manifestPath);
  const before = read(logPath);
  await expect(session.say("Two").save()).rejects.toMatchObject({ failure: { code: "newer-format", version: 12 } });
  expect(read(logPath)).toBe(before);
});

test.each([
  ["another folder", "../other"],
  ["a folder inside the repository", "docs"],
])("a refresh writes to the project that the save was sent to: %s", async (_, folder) => {
  const scratch = createProject();
  const project = join(scratch.project, folder);
  writeTree(project, { "notes.txt": "" });
  const session = startSession(scratch);
  session.say("One");
  session.edit("src/cart.js");
  const { log_path } = await session.save({ project });
  session.say("Two");

  expect(await refreshLog(portsOn(scratch), { path: join(project, PRD) })).toMatchObject({ log_path, added: 1 });
  expect(read(log_path)).toContain("> Two");
  expect(await portsOn(scratch).files.stat(join(scratch.project, ".claude"))).toBeUndefined();
});
