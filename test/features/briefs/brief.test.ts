import { basename, join, relative } from "node:path";
import { expect, test } from "vitest";
import { listBatons } from "../../../src/features/batons/batons";
import { addResult } from "../../../src/features/briefs/draft-brief";
import { handBack } from "../../../src/features/briefs/hand-back";
import { saveBrief } from "../../../src/features/briefs/save-brief";
import { listHandoffs } from "../../../src/features/list/list";
import { countUnsaved } from "../../../src/features/meter/unsaved";
import { resume } from "../../../src/features/resume/resume";
import { parseHandoff } from "../../../src/handoff/parse";
import {
  createProject,
  findingsOf,
  portsOn,
  PRD,
  rewrite,
  sectionOf,
  startSession,
  writeUnder,
} from "../../support/saving";

async function begin() {
  const scratch = createProject();
  const session = startSession(scratch).say("Add codes").say("Rounding is off in src/cart.js").edit("src/cart.js");
  await session.save();
  const ports = portsOn(scratch);
  const brief = async (input) => {
    const result = await saveBrief(ports, {
      cwd: scratch.project,
      transcript: session.transcript,
      goal: "Fix the rounding",
      ...input,
    });
    return { ...result, name: relative(scratch.project, result.handoff_path) };
  };
  return { scratch, session, ports, brief };
}

test("a brief has the goal, only what was picked and the standing rules, and leaves the main handoff alone", async () => {
  const { scratch, session, ports, brief } = await begin();
  writeUnder(scratch, "Standing Rules", "- Leave the README alone.");
  const [before, findings] = [scratch.read(PRD), await findingsOf(scratch)];
  session.say("Something newer");
  const { name, gate_items, handoff_path } = await brief({ picked: ["d2"] });

  expect(basename(name)).toMatch(/^\d{4}-\d\d-\d\d-fix-the-rounding\.md$/);
  expect(parseHandoff(scratch.read(name))).toMatchObject({ format: "brief", header: { parent: PRD, picked: ["d2"] } });
  expect(scratch.read(name)).toMatch(/Rounding is off[^]*## Files\n\n- `src\/cart.js`[^]*Leave the README alone/);
  expect(scratch.read(name)).not.toContain("Add codes");
  expect(gate_items).toEqual(["d2"]);
  expect(scratch.read(PRD)).toBe(before);
  expect((await findingsOf(scratch)).filter(({ code }) => code !== "log-behind")).toEqual(findings);
  expect(await listBatons(ports, { cwd: scratch.project })).toHaveLength(2);
  const listed = await listHandoffs(ports, { folders: [scratch.project] });
  expect(listed[1]).toMatchObject({ path: handoff_path, parent: join(scratch.project, PRD) });
});

test("only the picked items are gated, new ones included", async () => {
  const { scratch, session, brief } = await begin();
  session.say("Check the tax too");
  const { name } = await brief({ picked: ["d3"] });
  rewrite(scratch, name, (text) => text.replace(/- \[d3\].*/, "").replace(/\{\{.*\}\}/g, "Nothing."));
  expect(await findingsOf(scratch, name)).toMatchObject([{ code: "unreferenced-id", ids: ["d3"] }]);
});

test("a brief needs a goal and known ids, and never takes another's file", async () => {
  const { brief } = await begin();
  await expect(brief({ goal: " " })).rejects.toMatchObject({ failure: { code: "goal-missing" } });
  await expect(brief({ picked: ["d1", "d9"] })).rejects.toMatchObject({
    failure: { code: "unknown-items", ids: ["d9"] },
  });
  const names = [];
  for (const goal of ["../../x", "../../x", "???", "Fix the template"])
    names.push(basename((await brief({ goal })).name).slice(11));
  expect(names).toEqual(["x.md", "x-2.md", "brief.md", "brief-2.md"]);
});

test("a hand-back puts the result in the brief and one link in the main handoff, which a save keeps", async () => {
  const { scratch, session, ports, brief } = await begin();
  const { name, handoff_path: briefPath } = await brief({});
  expect(await handBack(ports, { briefPath })).toMatchObject({ kind: "result-missing" });
  const result = "Rounds half up now [d1].\n\n## Next Steps\n- none";
  await handBack(ports, { briefPath, result });
  expect(await handBack(ports, { briefPath, result })).toMatchObject({ parent_path: join(scratch.project, PRD) });
  expect(parseHandoff(scratch.read(name)).steps).toMatchObject([{ title: "Fix the rounding", done: true }]);

  const { coverage } = await session.save();
  expect(sectionOf(scratch, "done").match(/\(handoffs\/.*/g)).toEqual([
    expect.stringContaining("Fix the rounding → Rounds half up"),
  ]);
  expect(coverage.referenced).toEqual([]);
});

test("a hand-back closes the brief's baton and no other", async () => {
  const { scratch, ports, brief } = await begin();
  const { handoff_path: briefPath } = await brief({});
  const pending = async () => (await listBatons(ports, { cwd: scratch.project })).map((baton) => baton.handoff_path);
  await handBack(ports, { briefPath });
  expect(await pending()).toContain(briefPath);
  await handBack(ports, { briefPath, result: "Done." });
  expect(await pending()).toEqual([join(scratch.project, PRD)]);
});

test("a hand-back writes to no parent but a PRD in the project", async () => {
  const { scratch, ports, brief } = await begin();
  const other = await begin();
  const { name, handoff_path: briefPath } = await brief({});
  for (const parent of ["src/cart.js", join(other.scratch.project, PRD)]) {
    rewrite(scratch, name, (text) => text.replace(/^Parent: .*/m, `Parent: ${parent}`));
    expect(await handBack(ports, { briefPath, result: "Done." })).toMatchObject({ parent_path: null });
  }
  await expect(handBack(ports, { briefPath: join(scratch.project, PRD) })).rejects.toMatchObject({
    failure: { code: "not-a-brief" },
  });
});

test("a result of several lines is recorded once in a brief with CRLF line ends", () => {
  const brief = parseHandoff("# Handoff Brief\r\nPicked: d1\r\n\r\n## Goal\r\nRound\r\n\r\n## Result\r\n");
  const once = addResult(brief, "It rounds.\nHalf up.");
  expect(once.text).toContain("Half up.");
  expect(addResult(once, "It rounds.\nHalf up.").text).toBe(once.text);
});

test("a second result corrects the first in the main handoff, and the brief keeps both", async () => {
  const { scratch, ports, brief } = await begin();
  const { name, handoff_path: briefPath } = await brief({ picked: ["d2"] });
  await handBack(ports, { briefPath, result: "It rounds down." });
  expect(await handBack(ports, { briefPath, result: "It rounds half up." })).toMatchObject({
    result: "It rounds half up.",
  });
  expect(sectionOf(scratch, "done")).toMatch(/half up/);
  expect(sectionOf(scratch, "done")).not.toMatch(/rounds down/);
  expect(scratch.read(name)).toMatch(/half up[^]*rounds down/);
  const { sideTasks } = await resume(ports, { cwd: scratch.project, path: PRD });
  expect(sideTasks[0].result).not.toContain("<!--");
});

test("a side task saves no direction, and a result from before the first save reaches it", async () => {
  const scratch = createProject();
  const ports = portsOn(scratch);
  const session = startSession(scratch).say("Add codes").say("Rounding is off").edit("src/cart.js");
  const input = { cwd: scratch.project, transcript: session.transcript, goal: "Fix the rounding", picked: ["d2"] };
  const { handoff_path: briefPath } = await saveBrief(ports, input);
  expect(await countUnsaved(ports, session.transcript)).toBe(2);
  await handBack(ports, { briefPath, result: "It rounds half up." });
  await session.save();
  expect(sectionOf(scratch, "done")).toContain("It rounds half up.");
  expect(await countUnsaved(ports, session.transcript)).toBe(0);
  session.say("And show the discount");
  await saveBrief(ports, { ...input, goal: "Check the tax" });
  expect(await countUnsaved(ports, session.transcript)).toBe(1);
});
