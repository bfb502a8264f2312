// `npm run package`: writes handoff-<version>.vsix.
import { statSync } from "node:fs";
import { join } from "node:path";
import { fail, readJson, ROOT, runNode } from "./bootstrap.mjs";
import "./prepare.mjs";

const SIZE_LIMIT_BYTES = 1_500_000;

const { name, version } = readJson(join(ROOT, "package.json"));
const vsix = join(ROOT, `${name}-${version}.vsix`);

// The README's links stay relative, as the package has no public address to point them at.
const flags = ["--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links"];
if (runNode(["node_modules/@vscode/vsce/vsce", "package", ...flags, "--out", vsix]) !== 0) fail("vsce failed.");

const { size } = statSync(vsix);
if (size > SIZE_LIMIT_BYTES) fail(`${vsix} has ${size} bytes, which is over the limit of ${SIZE_LIMIT_BYTES}.`);
