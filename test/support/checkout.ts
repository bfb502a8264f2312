import { exec } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { inject } from "vitest";
import { REPOSITORY } from "./scratch";

const NOT_SOURCE = /^(?:\.git|node_modules|dist|\.cache|\.vscode-test|.*\.(?:vsix|tgz))$/;

/** A copy of the checkout for release builds, which replace the `dist` that other tests are running. */
export function copyCheckout(folder, { dependencies }) {
  for (const name of readdirSync(REPOSITORY).filter((name) => !NOT_SOURCE.test(name))) {
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  }
  if (dependencies) symlinkSync(join(REPOSITORY, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

/** Runs npm on a scratch machine, with the developer's registry settings and package cache. Resolves to its output. */
export async function npm(scratch, cwd, args) {
  const env = { ...scratch.variables, ...inject("npmVariables"), npm_config_prefer_offline: "true" };
  return (await promisify(exec)(`npm ${args}`, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}
