import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { parseHandoff } from "../../src/handoff/parse";
import { parseLog, sealOf } from "../../src/log/log-file";
import { ataFolder } from "../../src/project/paths";
import { PRD, readJson } from "./saving";

export const saveArgs = ({ transcript }, ...more) => ["save", "--transcript", transcript, "--json", ...more];

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map(({ parentPath, name }) => join(parentPath, name));
}

/** Every file is whole, every manifest item is in its LOG, and every id in the PRD is in its manifest. */
export function expectConsistent(scratch) {
  for (const path of [scratch.project, scratch.variables.HANDOFF_HOME].flatMap(filesIn)) {
    if (/LOG-.*\.md$/.test(path)) expect(sealOf(readFileSync(path, "utf8")), path).toBe("intact");
    if (path.endsWith(".json")) expect(readJson(path), path).toBeInstanceOf(Object);
    if (!/manifest-.*\.json$/.test(path)) continue;
    const { session, items } = readJson(path);
    const logged = parseLog(readFileSync(join(dirname(path), `LOG-${session}.md`), "utf8"));
    expect(logged.map(({ id }) => id)).toEqual(expect.arrayContaining(items.map(({ id }) => id)));
  }
  const { header, citations, sections } = parseHandoff(scratch.read(PRD));
  const listed = readJson(join(ataFolder(scratch.project), `manifest-${header.session}.json`)).items.map(
    ({ id }) => id,
  );
  expect(listed).toEqual(expect.arrayContaining(citations.filter(({ session }) => !session).map(({ id }) => id)));
  // A draft ends with the routine messages that it waives, if there are any.
  expect(sections.flatMap(({ roles }) => roles).join()).toMatch(/,unfiled(?:,waived)?$/);
}
