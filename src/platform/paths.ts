import path, { type PlatformPath } from "node:path";

const WINDOWS_ROOT = /^(?:[a-z]:[\\/]|\\\\)/i;

/** The path rules that an absolute path was written under. Transcripts come from other systems too. */
export function rulesFor(absolutePath: string): PlatformPath {
  return WINDOWS_ROOT.test(absolutePath) ? path.win32 : path.posix;
}

/** A spelling on which equal paths agree: on Windows, case and slash direction do not matter. */
export function pathKey(absolutePath: string): string {
  const rules = rulesFor(absolutePath);
  const resolved = rules.resolve(absolutePath.replace(/^\\\\\?\\(?=[a-z]:)/i, "")).normalize("NFC");
  return rules === path.win32 ? resolved.toLowerCase() : resolved;
}

export function samePath(a: string, b: string): boolean {
  return pathKey(a) === pathKey(b);
}

/** Whether `candidate` is `folder` or lies under it, by spelling alone: links are not followed. */
export function isInside(folder: string, candidate: string): boolean {
  const { sep } = rulesFor(folder);
  const base = pathKey(folder);
  const key = pathKey(candidate);
  return key === base || key.startsWith(base.endsWith(sep) ? base : base + sep);
}

/** The path from `folder` to `target` with forward slashes, as Markdown and git spell it. */
export function portableRelative(folder: string, target: string): string {
  const rules = rulesFor(folder);
  return rules.relative(folder, target).split(rules.sep).join("/");
}

/** `folder` and each folder above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = rulesFor(folder).dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}
