// `npm run package [-- --repository URL --publisher ID --npm-name NAME]`: writes the extension and the command's
// tarball. Both are packed from a copy, so the checkout names no address and no publisher.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail, readJson, ROOT } from "./bootstrap.mjs";
import "./prepare.mjs";

const SIZE_LIMIT_BYTES = 1_500_000;
const SHIPPED = /^(?:dist|docs|l10n|media|LICENSE|README\.md|CHANGELOG\.md|package\.nls.*|\.vscodeignore|\.npmignore)$/;
/** A Markdown link or picture whose target is a file of the project. */
const RELATIVE_LINK = /(!?)(\[[^\]]*\])\((?![a-z]+:|#)([^)\s]+)\)/g;

const text = { type: "string" };
const { values } = parseArgs({ options: { repository: text, publisher: text, "npm-name": text } });
const repository = values.repository?.replace(/(?:\.git)?\/?$/, "");
if (repository !== undefined && !/^https:\/\/[^\s()]+$/.test(repository))
  fail("--repository must be an https address.");

const source = readJson(join(ROOT, "package.json"));
const manifest = {
  ...source,
  publisher: values.publisher ?? source.publisher,
  ...(repository && {
    repository: { type: "git", url: `${repository}.git` },
    homepage: repository,
    bugs: `${repository}/issues`,
  }),
  scripts: undefined,
  devDependencies: undefined,
};

const stage = mkdtempSync(join(tmpdir(), "handoff-package-"));
process.on("exit", () => rmSync(stage, { recursive: true, force: true }));
for (const name of readdirSync(ROOT).filter((name) => SHIPPED.test(name)))
  cpSync(join(ROOT, name), join(stage, name), { recursive: true });

// A store shows these two pages with none of the files beside them.
for (const page of repository ? ["README.md", "CHANGELOG.md"] : []) {
  const absolute = (_, picture, label, path) =>
    `${picture}${label}(${repository}/${picture ? "raw" : "blob"}/HEAD/${path})`;
  writeFileSync(join(stage, page), readFileSync(join(stage, page), "utf8").replace(RELATIVE_LINK, absolute));
}

function pack(name, program, args, options) {
  writeFileSync(join(stage, "package.json"), JSON.stringify({ ...manifest, name }, undefined, 2));
  if (spawnSync(program, args, { cwd: stage, stdio: "inherit", ...options }).status !== 0)
    fail(`${name} could not be packed.`);
}

const vsix = join(ROOT, `${source.name}-${source.version}.vsix`);
const flags = ["--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links", "--out", vsix];
pack(source.name, process.execPath, [join(ROOT, "node_modules", "@vscode", "vsce", "vsce"), "package", ...flags]);
const { size } = statSync(vsix);
if (size > SIZE_LIMIT_BYTES) fail(`${vsix} has ${size} bytes, which is over the limit of ${SIZE_LIMIT_BYTES}.`);

// On Windows npm is a batch file, which only a shell starts.
const env = { ...process.env, npm_config_pack_destination: ROOT };
pack(values["npm-name"] ?? source.name, "npm pack --loglevel=error", [], { shell: true, env });
