import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { readJson } from "./bootstrap.mjs";

const PACKAGE_FOLDER = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

/** The folder of every package that has code in a bundle, as the source maps under `dist` tell. */
function bundledPackages(dist) {
  const maps = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith(".map"));
  const sources = maps.flatMap((map) =>
    readJson(join(dist, map)).sources.map((file) => resolve(dist, map, "..", file)),
  );
  return new Set(sources.map((source) => PACKAGE_FOLDER.exec(source)?.[0]).filter(Boolean));
}

function notice(folder) {
  // A package's own source maps name what was built into it, which is not installed by itself.
  if (!existsSync(join(folder, "package.json")))
    return `${basename(folder)}, as built into another package in this list.\n`;
  const { name, version, license, author } = readJson(join(folder, "package.json"));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const fallback = `By ${author?.name ?? author ?? "its authors"}. The package has no licence file.`;
  return `${name} ${version} (${license})\n\n${texts.join("\n\n") || fallback}\n`;
}

/** The licences of all the bundled packages, as one text. */
export function thirdPartyNotices(dist) {
  const notices = new Set([...bundledPackages(dist)].map(notice).sort());
  return ["Handoff includes code from the packages below.\n", ...notices].join(`\n${"-".repeat(78)}\n\n`);
}
