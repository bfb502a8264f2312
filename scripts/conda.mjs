// Programs that tests need, installed once from conda-forge into the developer's cache.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findExecutable } from "./editor/executables.mjs";

export const CACHE = join(homedir(), ".cache", "handoff-dev");

/** The path of a program in a package. Undefined when it is not installed and there is no micromamba to do it. */
export function fromConda({ name, version, program, platform }) {
  const prefix = join(CACHE, [name, version, platform].filter(Boolean).join("-"));
  const micromamba = findExecutable(["micromamba"]);
  if (!existsSync(join(prefix, program))) {
    if (!micromamba) return undefined;
    console.log(`Installing ${name} ${version} into ${prefix}`);
    const args = [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      ...(platform ? ["--platform", platform] : []),
    ];
    execFileSync(micromamba, [...args, `${name}=${version}`], { stdio: "inherit" });
  }
  return join(prefix, program);
}

/** A Node that has `node:sqlite`: this one, or else Node 22. */
export function nodeWithSqlite() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 23 || (major === 22 && minor >= 13)) return process.execPath;
  return fromConda({ name: "nodejs", version: "22", program: process.platform === "win32" ? "node.exe" : "bin/node" });
}
