import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

const SUFFIXES = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];

export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function pathFolders(path = process.env.PATH ?? "") {
  return path.split(delimiter).filter(Boolean);
}

/** The first of `names` that is a program in one of the folders. */
export function findExecutable(names, folders = pathFolders()) {
  return names
    .flatMap((name) => folders.flatMap((folder) => SUFFIXES.map((suffix) => join(folder, name + suffix))))
    .find(isExecutable);
}

/** How to spawn a program. On Windows it may be a batch file, which only a shell can run. */
export function commandLine(path, args) {
  const shell = /\.(?:cmd|bat)$/i.test(path);
  const quoted = (word) => (shell ? `"${word}"` : word);
  return { program: quoted(path), words: args.map(quoted), shell };
}
