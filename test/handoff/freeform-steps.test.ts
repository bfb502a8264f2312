import { expect, test } from "vitest";
import { parseHandoff } from "../../src/handoff/parse";

const stepsOf = (text) => parseHandoff(`# Notes\n\n${text}\n`).steps;

test.each([
  ["a list on how to resume", "## How to resume\n\n1. Open the folder\n2. Paste the prompt", []],
  ["what was applied", "## Improvements already applied\n\n- Cache the rates", []],
  ["what was resolved", "## Open items (resolved)\n\n## Resolved tasks\n\n- Fix the login", []],
  ["what is out of scope", "## Next steps\n\n- Ship it\n\n### Out of scope\n\n- A mobile app", ["Ship it"]],
  ["boxes that are out of scope", "## Out of scope\n\n- [ ] A mobile app", []],
  ["a template", "## Next steps\n\n1. [First thing to do]\n2. <what comes next>\n3. TBD\n4. Step 1: [describe]", []],
  [
    "expected output",
    "## Next steps\n\n- Run the import\n\nIt takes a while. Expected output:\n\n- 40 rows",
    ["Run the import"],
  ],
  ["an abandoned attempt", "## Next steps\n\n- Use a queue\n\n### Abandoned attempts\n\n- Polling", ["Use a queue"]],
  [
    "an explicit heading after a weak one",
    "## Pending\n\n- A review by legal\n\n## Next step\n\nMove the rates into the database.",
    ["Move the rates into the database.", "A review by legal"],
  ],
  [
    "numbered paragraphs",
    "## Next steps\n\nStep 1: add the table\n\n- with an index\n\nStep 2: fill it",
    ["Step 1: add the table", "Step 2: fill it"],
  ],
  [
    "numbered headings",
    "## First task\n\nAdd the table.\n\n## Step 2: fill it\n\nFrom the export.",
    ["Add the table.", "Step 2: fill it"],
  ],
])("steps: %s", (_, text, titles) => {
  expect(stepsOf(text).map(({ title }) => title)).toEqual(titles);
});

test("steps under a heading that does not name them are marked as a guess", () => {
  expect(stepsOf("## Roadmap\n\n- Add a mobile app")).toMatchObject([{ guessed: true }]);
  expect(stepsOf("## Next steps\n\n- Add a mobile app")[0].guessed).toBeUndefined();
});

test.each([
  ["## Status\n\n**Branch:** main\n**Date:** 2026-01-02\n\nThe import works.", "The import works."],
  [
    "## Summary\n\nThe import works for every\nfile but the largest.\nIt is slow.",
    "The import works for every file but the largest.",
  ],
])("the summary is a whole sentence and no label: %j", (text, summary) => {
  expect(parseHandoff(`# Notes\n\n${text}\n`).summary).toBe(summary);
});
