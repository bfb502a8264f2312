import { isAbsolute, resolve } from "node:path";
import { conform } from "../../platform/json";
import { isInside, portableRelative } from "../../platform/paths";
import { oneLine, shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";
import { type Baton, BATON_FORMAT_VERSION, batonSchema } from "./baton";
import { cleanNote } from "./note";

const AUTHOR_LIMIT = 40;

/** The file for the repository. It names nothing on this machine. */
export function sharedBatonText(baton: Baton): string {
  const { repository, project_root: root, cwd, ...portable } = baton;
  const relative = (path: string): string =>
    isAbsolute(path) && isInside(root, path) ? portableRelative(root, path) : path;
  const file = {
    format_version: BATON_FORMAT_VERSION,
    ...portable,
    handoff_path: baton.handoff_path && relative(baton.handoff_path),
    files_touched: baton.files_touched.map(relative),
  };
  return `${JSON.stringify(file, undefined, 2)}\n`;
}

/** Reads a file that anyone may have committed: it cannot pass as personal, or point outside the project. */
export function sharedBatonFrom(json: unknown, home: Pick<Baton, "repository" | "project_root">): Baton | undefined {
  const parsed = conform(batonSchema, json);
  if ("reason" in parsed) return undefined;
  const baton = parsed.value;
  const handoffPath = baton.handoff_path && resolve(home.project_root, baton.handoff_path);
  return {
    ...baton,
    ...cleanNote(baton),
    ...home,
    shared: true,
    cwd: null,
    author: baton.author && authorName(baton.author),
    handoff_path: handoffPath && isInside(home.project_root, handoffPath) ? handoffPath : null,
  };
}

/** The one piece of a shared baton's text that an agent is shown unasked, so it is kept to what a name needs. */
export function authorName(name: string): string {
  return shorten(oneLine(redact(name).replace(/[^\p{L}\p{M}\p{N}.'@_-]/gu, " ")), AUTHOR_LIMIT);
}
