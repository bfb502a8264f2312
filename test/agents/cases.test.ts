// One small transcript for each kind of fault that real sessions have shown.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../../src/features/extract/extract";
import { readPublishedLog } from "../../src/log/log-store";
import { itemText } from "../../src/log/item";
import { createProject, portsOn, PRD } from "../support/saving";
import { FIXTURES } from "../support/scratch";

const CASES = join(FIXTURES, "cases");

test.each(readdirSync(CASES))("%s", async (name) => {
  const {
    agent,
    file,
    said,
    not_said: notSaid,
    work = {},
    listed,
  } = JSON.parse(readFileSync(join(CASES, name, "expected.json"), "utf8"));
  const scratch = createProject();
  cpSync(join(CASES, name), scratch.home, { recursive: true });
  const ports = portsOn(scratch, { XDG_CONFIG_HOME: join(scratch.home, ".config") });
  const extracting = extract(ports, { cwd: scratch.project, transcript: join(scratch.home, file) });
  if (said.length === 0) return expect(extracting).rejects.toMatchObject({ failure: { code: "helper-transcript" } });

  const report = await extracting;
  const place = { handoffPath: join(scratch.project, PRD), projectRoot: scratch.project, session: report.session };
  const gated = (await readPublishedLog(ports, place)).items.filter(({ gate }) => gate).map(itemText);
  expect(report.agent).toBe(agent);
  expect(gated).toEqual(said.map((words) => expect.stringContaining(words)));
  for (const words of notSaid) expect(gated.join("\n")).not.toContain(words);

  const { checks, commits } = report.work;
  const standing = commits.filter(({ state }) => state === "made").map(({ id, subject }) => id ?? subject);
  if (work.commits) expect(standing).toEqual(work.commits);
  if (work.check) expect(checks.map(({ command, outcome }) => [command, outcome])).toEqual([work.check]);
  if (work.no_check) expect(checks.map(({ outcome }) => outcome === work.no_check)).toEqual(checks.map(() => false));
  if (work.no_check) expect(checks).not.toEqual([]);
  if (listed) expect(await ports.sessions.list(["/home/dev/shop"])).toMatchObject([{ id: report.session }]);
});
