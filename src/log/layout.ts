import { join } from "node:path";
import { hashContent } from "../platform/hash";

export const SHORTEST_PREFIX = 8;

const PLAIN_ID = /^[a-z0-9][\w-]{0,99}$/i;

/** A session id as file names and headers spell it. An id that is unsafe there becomes its plain letters and a hash. */
export function sessionName(id: string): string {
  if (PLAIN_ID.test(id)) return id;
  const letters = id.replace(/[^a-z0-9]/gi, "").slice(0, 32);
  return `${hashContent(id)}${letters && "-"}${letters}`;
}

export interface LogPaths {
  readonly logPath: string;
  readonly manifestPath: string;
}

export function logPathsIn(folder: string, session: string): LogPaths {
  const name = sessionName(session);
  return { logPath: join(folder, `LOG-${name}.md`), manifestPath: join(folder, `manifest-${name}.json`) };
}

/** The shortest start of a session's name, eight characters at least, that no other name has. */
export function sessionPrefix(session: string, others: readonly string[]): string {
  const name = sessionName(session);
  // The Python skill names some files by the first eight characters of the same session.
  const rivals = others.filter((other) => other !== name && other !== name.slice(0, SHORTEST_PREFIX));
  const isUnique = (prefix: string): boolean =>
    !prefix.endsWith("-") && !rivals.some((other) => other.startsWith(prefix));
  let length = SHORTEST_PREFIX;
  while (length < name.length && !isUnique(name.slice(0, length))) length++;
  return name.slice(0, length);
}
