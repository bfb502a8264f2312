import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { convertToPrd } from "../../src/handoff/freeform/convert";
import { roleText } from "../../src/handoff/handoff";
import { parseHandoff } from "../../src/handoff/parse";
import { FIXTURES } from "../support/scratch";

const converted = (text) => parseHandoff(convertToPrd(parseHandoff(text), { session: "s1" }, "en"));
const openTitles = ({ steps }) => steps.filter(({ done }) => !done).map(({ title }) => title);

describe("converting to a PRD", () => {
  it.each([
    "numbered-emoji.HANDOFF.md",
    "table.HANDOVER.md",
    "checkboxes.handoff.md",
    "append-log.HANDOFF.md",
    "bridge.HANDOFF.md",
  ])("keeps every line and open step of %s", (name) => {
    const text = readFileSync(join(FIXTURES, "handoffs", name), "utf8").replace(/^\ufeff/, "");
    const prd = converted(text);
    expect(prd.format).toBe("prd");
    for (const line of text.split(/\r?\n/)) expect(prd.text).toContain(line.replace(/^#+ /, ""));
    expect(openTitles(prd)).toEqual(openTitles(parseHandoff(text)));
  });

  it("files rules and dead ends where later handoffs inherit them, and closes an open fence", () => {
    const prd = converted(
      "---\nowner: billing\n---\n# Notes\n## Next\n- Ship\n## What we tried\n- Redis\n## Do not touch\n- README.md\n```sh\nmake",
    );
    expect(roleText(prd, "ruled-out")).toBe("### What we tried\n- Redis");
    expect(roleText(prd, "standing-rules")).toContain("- README.md");
    expect(roleText(prd, "extra")).toContain("owner: billing");
    expect(openTitles(prd)).toEqual(["Ship"]);
  });

  it.each(["<!-- open", "<div hidden><div>\nopen", "```\nopen ```"])(
    "closes %j, which would swallow the steps",
    (open) => {
      expect(openTitles(converted(`# Notes\n## Next\n- Ship\n## What we tried\n${open}`))).toEqual(["Ship"]);
    },
  );
});
