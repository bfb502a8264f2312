import { join } from "node:path";
import { expect, test } from "vitest";
import { HANDOFF_LIMIT_BYTES } from "../../../src/handoff/parse";
import { OpenHandoffs } from "../../../src/hosts/extension/background/open-handoffs";
import { unpackLog } from "../../../src/hosts/extension/background/packed-log";
import { directions } from "../../support/prds";
import { createProject, portsOn, PRD } from "../../support/saving";
import { COMPLETE, DRAFT, ITEMS, logFiles, logItem, SESSION } from "../../support/shop-handoff";

/** Judges one document as the extension does: each call says which LOG the last one left it with. */
function open(items = ITEMS) {
  const scratch = createProject({ "src/cart.ts": "export {};\n", [PRD]: DRAFT, ...logFiles(items) });
  const handoffs = new OpenHandoffs();
  let heldLog;
  const judge = async (text, more = {}) => {
    const input = { key: "one", path: join(scratch.project, PRD), text, reread: false, skipTranscript: true, heldLog };
    const judgement = await handoffs.judge(portsOn(scratch), { ...input, ...more });
    heldLog = judgement.packedLog?.digest ?? heldLog;
    return judgement;
  };
  return { scratch, handoffs, judge };
}

const idsIn = ({ packedLog }) => unpackLog(packedLog).map(({ id }) => id);
const LONGER = [...ITEMS, logItem("d5", "One more thing.")];

test("the LOG comes packed, and only when the caller does not hold it", async () => {
  const { scratch, judge } = open();
  const first = await judge(DRAFT);
  expect(idsIn(first)).toEqual(ITEMS.map(({ id }) => id));
  expect(first.facts.context).not.toHaveProperty("items");
  expect(await judge(DRAFT, { reread: true })).toEqual({ ...first, packedLog: undefined });
  expect((await judge(DRAFT, { heldLog: undefined })).packedLog).toEqual(first.packedLog);

  scratch.write(logFiles(LONGER));
  expect(idsIn(await judge(DRAFT, { reread: true })).at(-1)).toBe("d5");
});

test("typed text is judged by what was read before, until the document is forgotten", async () => {
  const { scratch, handoffs, judge } = open();
  await judge(DRAFT);
  scratch.write(logFiles(LONGER));
  const typed = DRAFT.replace("case-insensitive", "case-insensitive [d2]");
  expect((await judge(typed)).verdict.coverage).toMatchObject({ total: 5, referenced: ["d1", "d2"] });
  handoffs.forget("one");
  expect((await judge(typed)).verdict.coverage.total).toBe(6);
});

test("text that names another session has the disk read again", async () => {
  const { judge } = open();
  expect((await judge(COMPLETE)).log.session).toBe(SESSION);
  expect(await judge(COMPLETE.replace(SESSION, "another"))).toMatchObject({ log: undefined, packedLog: undefined });
});

test.each(["[d1@0ddba115]", '"as in [d1@0ddba115]"'])(
  "a newly typed inherited id has its item read: %s",
  async (typed) => {
    const { scratch, judge } = open();
    scratch.write(logFiles([logItem("d1", "Coupons must never stack.")], "0ddba115-0000-4000-8000-000000000002"));
    await judge(COMPLETE);
    const { facts } = await judge(COMPLETE.replace("case-insensitive", `case-insensitive ${typed}`));
    expect(JSON.stringify(facts.context.inheritedItems)).toContain("Coupons must never stack.");
  },
);

test("text that grows past the limit is refused", async () => {
  const { judge } = open();
  await judge(COMPLETE);
  await expect(judge(COMPLETE + "a".repeat(HANDOFF_LIMIT_BYTES))).rejects.toMatchObject({
    failure: { code: "too-large" },
  });
});

test("each rule lists its first findings and counts the rest", async () => {
  const { judge } = open(directions(250));
  const text = `${COMPLETE}\n## Findings\n\nIt is ghp_${"aB3dE5".repeat(6)}\n`.replaceAll("\n", "\r\n");
  const { problems, verdict } = await judge(text);
  const unreferenced = problems.filter(({ code }) => code === "unreferenced-id");
  expect(unreferenced).toHaveLength(201);
  expect(unreferenced[200].message).toContain("from here on: 47.");
  const line = text.split("\n").length - 1;
  expect(problems.at(-1)).toMatchObject({ code: "secret", start: { line, column: 7 }, end: { line, column: 47 } });
  expect(verdict.errors).toBe(248);
});
