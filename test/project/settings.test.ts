import { join } from "node:path";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { createPorts } from "../../src/hosts/machine/ports";
import { readSettings, settingsSchema } from "../../src/project/settings";
import { createScratch, REPOSITORY } from "../support/scratch";

function settingsFrom(text) {
  const scratch = createScratch();
  if (text !== undefined) scratch.write({ ".claude/handoff.json": text });
  return readSettings(createPorts({ variables: scratch.variables }), scratch.project);
}

describe("project settings", () => {
  it("have defaults for all that the file leaves out", async () => {
    const defaults = await settingsFrom(undefined);
    expect(defaults).toMatchObject({
      format: "prd",
      ignoreLogs: true,
      warningTokens: 120_000,
      bridge: { bannedWords: [] },
    });
    expect(await settingsFrom('\ufeff{ // ours\n "language": "pt", "later": 1, }')).toEqual({
      ...defaults,
      language: "pt",
    });
  });

  it.each([
    ['{\n"language": }', "line 2"],
    ['{ "language": "fr" }', "language: expected en or pt or zh"],
    ['{ "bridge": { "timeZone": "Mars" } }', "bridge.timeZone: not an IANA time zone"],
  ])("name what is wrong in %j", async (text, reason) => {
    await expect(settingsFrom(text)).rejects.toMatchObject({
      failure: { code: "broken-config", reason: expect.stringContaining(reason) },
    });
  });

  it("are described by the published schema, which `vitest -u` rewrites", async () => {
    const schema = {
      ...z.toJSONSchema(settingsSchema, { io: "input", target: "draft-7" }),
      allowComments: true,
      allowTrailingCommas: true,
    };
    await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      join(REPOSITORY, "media", "handoff.schema.json"),
    );
  });
});
