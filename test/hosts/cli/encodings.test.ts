import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../../support/cli";
import { CLAUDE_SESSIONS, createScratch } from "../../support/scratch";

/** Words in each code page, as bytes. */
const WORDS = {
  GBK: "\xd0\xb4\xb2\xe2\xca\xd4",
  "Shift-JIS": "\x83\x65\x83\x58\x83\x67\x82\xf0\x8f\x91\x82\xad",
  "Windows-1252": "\x93caf\xe9\x94 \x96 5 \x80",
};
const notes = (words) => `# Notes\n\n## Next steps\n\n- [ ] Add the price ${words} to the menu page\n`;

function projectWith(name, bytes) {
  const scratch = createScratch();
  scratch.commit({ "a.txt": "a\n" });
  scratch.write({ [name]: bytes });
  return scratch;
}

describe.each(Object.entries(WORDS))("a file in %s", (_, words) => {
  const bytes = Buffer.from(notes(words), "latin1");

  test.each([
    ["todolist.md", ["save", "--format", "bridge", "--force"]],
    ["HANDOFF.md", ["save", "--format", "bridge", "--force"]],
    [".claude/HANDOFF.md", ["save", "--session", CLAUDE_SESSIONS.decisions, "--force"]],
  ])("is left as it is when it is %s, and the save says why", async (name, args) => {
    const scratch = projectWith(name, bytes);
    scratch.addSessions("claude-code");
    const { code, stderr } = await runCli(scratch, args);
    expect(stderr).toContain(`${join(scratch.project, name)} is not valid UTF-8 or UTF-16`);
    expect(code).toBe(2);
    expect(readFileSync(join(scratch.project, name))).toEqual(bytes);
    expect(existsSync(join(scratch.project, "HANDOFF.md"))).toBe(name === "HANDOFF.md");
  });
});

test("a handoff in Windows-1252 resumes with its punctuation, and the guess is named", async () => {
  const scratch = projectWith("HANDOFF.md", Buffer.from(notes(WORDS["Windows-1252"]), "latin1"));
  for (const args of [["resume"], ["resume", "--briefing"]]) {
    const { code, stdout, stderr } = await runCli(scratch, args);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).toContain("“café” – 5 €");
    expect(stdout).toMatch(/HANDOFF\.md is not valid UTF-8/);
  }
  const checked = await runCli(scratch, ["check", "HANDOFF.md"]);
  expect([checked.code, checked.stdout]).toEqual([0, expect.stringContaining("broken-encoding")]);
});

test.each(["\ufeff", ""])("a todolist in UTF-16 is saved with its words (mark: %j)", async (mark) => {
  const scratch = projectWith("todolist.md", Buffer.from(`${mark}- [x] Plan\n- [ ] 写测试 “café”\n`, "utf16le"));
  expect(await runCli(scratch, ["save", "--format", "bridge", "--yes"])).toMatchObject({ code: 0, stderr: "" });
  expect(scratch.read("todolist.md")).toBe("- [ ] 写测试 “café”\n- [x] Plan\n");
  expect(scratch.read("HANDOFF.md")).toContain("写测试 “café”");
});
