import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { syncTodolist } from "../../../src/features/bridge/sync-todolist";
import { readTodolist } from "../../../src/handoff/bridge/todolist";

const steps = (text) => readTodolist(text).map(({ title, status }) => `${title}=${status}`);
const sync = (text, facts = {}) => syncTodolist(text, { language: "en", tasks: [], committed: "", ...facts });
const task = (subject, status) => ({ id: subject, subject, status });

describe("a todolist step", () => {
  it.each([
    ["a checkbox", "- [x] Read\n- [ ] Write\n"],
    ["a line with a status", "Read — status: done\nWrite (状态：pending)\n"],
    ["a status before its title", "1. status: done | Read\n2. **Status:** pending - Write\n"],
    ["a heading over its status", "# Plan\n\n## Read\n- 状态: done\n- 文件: a.ts\n\n## Write\n状态: pending\n"],
    ["an item over its status", "- Read\n  - status: done\n- Write\n  status: pending\n"],
    ["a paragraph", "Read\nstatus: done\n\nWrite\nstatus: pending\n"],
    ["a paragraph under the file's title", "# Todo\n\n[1] Read\n    status: done\n\n[2] Write\n    status: pending\n"],
    ["a paragraph in a group", "## Todo\n\nRead\nstatus: done\n\nWrite\nstatus: pending\n"],
    ["some lines of a paragraph", "Read\n  status: done\n  note: slow\nWrite\n  file: a.ts\n  status: pending\n"],
    ["a line over its status", "Read\nstatus: done\nWrite\nstatus: pending\n"],
    ["a record", "- id: 1\n  title: Read\n  status: done\n- id: 2\n  title: Write\n  status: pending\n"],
    ["a checkbox under the file's own status", "# Todo\n\nStatus: done\n\n- [x] Read\n- [ ] Write\n"],
    ["a checkbox under a legend", "# status: pending | in-progress | done\n- [x] Read\n- [ ] Write\n"],
    ["a numbered row", "| # | Step | State |\n|-|-|-|\n| 1 | Read | status: done |\n| 2 | Write | status: pending |\n"],
    ["a member of a group", "- Importer\n  - [x] Read\n  - [ ] Write\n"],
    ["a table row", "| Step | State |\n|---|---|\n| Read | status: done |\n| Write | status: pending |\n"],
  ])("may be %s", (_, text) => expect(steps(text)).toEqual(["Read=done", "Write=pending"]));

  it("is not an example in a comment or a code block", () => {
    expect(
      steps("<!-- - [ ] a, status: pending -->\n```\n- [ ] b\n```\n# status: pending|in-progress|blocked|done\n"),
    ).toEqual([]);
  });

  it("stays live while a box under it is open", () => {
    expect(steps("- [x] Importer\n  - [ ] Write\n")).toEqual(["Importer=pending"]);
  });
});

describe("syncing a todolist", () => {
  it("ticks what the agent finished, adds what it planned, and puts live steps first", () => {
    const tasks = [task("read the file", "completed"), task("Write", "in_progress"), task("Ship", "pending")];
    expect(sync("# Todo\n\n- [ ] Read the file\n  with care\n- [ ] Write (status: pending)\n", { tasks }).text).toBe(
      "# Todo\n\n- [ ] Write (status: in-progress)\n- [ ] Ship (status: pending)\n- [x] Read the file\n  with care\n",
    );
  });

  it("moves whole blocks, and never to another group", () => {
    expect(sync("## A\nstatus: done\n\n## B\nstatus: pending\nnote\n").text).toBe(
      "## B\nstatus: pending\nnote\n\n## A\nstatus: done\n",
    );
    const grouped = "## Old\n- [x] A\n\n## New\n- [ ] B\n";
    expect(sync(grouped).text).toBe(grouped);
  });

  it("gives a blocked step a reason, or asks for one", () => {
    expect(sync("- Deploy status: blocked\n", { blockedReason: "no access" }).todos).toMatchObject([
      { title: "Deploy", reason: "no access" },
    ]);
    expect(sync("- Deploy status: blocked\n").text).toContain("{{why it is blocked}}");
    expect(sync(sync("- Deploy status: blocked\n").text, { blockedReason: "no access" }).text).toBe(
      "- Deploy status: blocked (reason: no access)\n",
    );
    const explained = "- Deploy status: blocked (waiting for keys)\n";
    expect(sync(explained).text).toBe(explained);
  });

  it("takes a checkbox for in progress when the agent's task is", () => {
    expect(sync("- [ ] Write\n", { tasks: [task("Write", "in_progress")] }).todos).toMatchObject([
      { status: "in-progress" },
    ]);
  });

  it("keeps why an attempt was struck out", () => {
    const text =
      "### ~~Cache~~\n- status: pending\n- Fails with two servers\n\n### ~~Lock~~ status: blocked (deadlocks)\n";
    expect(sync(text).abandoned).toEqual(["Cache — Fails with two servers", "Lock — deadlocks"]);
  });

  it("rules out a step that was replaced, and none that was reworded", () => {
    const committed = "- [ ] Write the key\n- [ ] Try Redis\n- [ ] 加索引\n";
    const text = "- [x] Write the idempotency key\n- [ ] Try Memcached\n- [ ] 给发票表加唯一索引\n";
    expect(sync(text, { committed }).abandoned).toEqual(["Try Redis"]);
  });

  it("keeps only the leading comment lines when all is done", () => {
    expect(sync("# One issue at a time\n<!-- two\nlines -->\n\nProse.\n- [x] A\n").text).toBe(
      "# One issue at a time\n<!-- two\nlines -->\n",
    );
    expect(sync("# Todo\n\n## Phase 1\n- [x] A\n").text).toBe("# Todo\n");
  });

  it("loses no live step, and changes nothing the second time", () => {
    const shapes = [
      (n) => `- [ ] step${n}`,
      (n) => `- [x] step${n}`,
      (n) => `- step${n} status: blocked`,
      (n) => `- [ ] step${n} 状态: done`,
      (n) => `\n## group${n}\n`,
      (n) => `- [ ] step${n}\n  more`,
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...shapes)), fc.constantFrom("\n", "\r\n"), (lines, newline) => {
        const text = lines
          .map((line, n) => `${line(n)}\n`)
          .join("")
          .replaceAll("\n", newline);
        const once = sync(text).text;
        const live = (list) => steps(list).filter((step) => !step.endsWith("=done"));
        expect(live(once)).toEqual(live(text));
        expect(sync(once).text).toBe(once);
      }),
    );
  });
});

it("tells apart steps whose titles are only their numbers", () => {
  const { text } = sync("- [ ] Step 1\n- [ ] Step 2\n", { tasks: [task("Step 2", "completed")] });
  expect(text).toBe("- [ ] Step 1\n- [x] Step 2\n");
});
