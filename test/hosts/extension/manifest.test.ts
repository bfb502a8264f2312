import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../../support/scratch";

const read = (name) => readFileSync(join(REPOSITORY, name), "utf8");
const matches = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, found]) => found))].sort();

const manifest = JSON.parse(read("package.json"));
const commands = manifest.contributes.commands.map(({ command }) => command).sort();

test("the typed command map lists exactly the manifest's commands", () => {
  expect(matches(read("src/hosts/extension/commands.ts"), /^ {2}"(handoff\.\w+)":/gm)).toEqual(commands);
});

test("the typed settings are exactly the manifest's settings", () => {
  const typed = matches(read("src/hosts/extension/configuration.ts"), /^ {2}readonly "?([\w.]+)"?:/gm);
  expect(typed.map((key) => `handoff.${key}`)).toEqual(
    Object.keys(manifest.contributes.configuration.properties).sort(),
  );
});

test("menus, welcome content and the walkthrough name only declared commands", () => {
  const inMenus = Object.values(manifest.contributes.menus).flatMap((items) => items.map(({ command }) => command));
  const inLinks = matches(read("package.nls.json") + read("package.json"), /[cC]ommand:(handoff\.\w+)/g);
  expect(commands).toEqual(expect.arrayContaining([...inMenus, ...inLinks]));
});

test("every placeholder in the manifest has a text, and every text is used", () => {
  expect(matches(read("package.json"), /"%([\w.]+)%"/g)).toEqual(
    Object.keys(JSON.parse(read("package.nls.json"))).sort(),
  );
});

test("every media file that the manifest names exists", () => {
  const named = matches(read("package.json"), /"(?:\.\/)?(media\/[^"]+)"/g);
  expect(named).toContain("media/icon.png");
  expect(named.filter((name) => !existsSync(join(REPOSITORY, name)))).toEqual([]);
});
