import { dirname } from "node:path";
import { portableRelative } from "../../platform/paths";

/** The target of a Markdown link from one file to another. */
export function linkBetween(from: string, to: string): string {
  return encodeURI(portableRelative(dirname(from), to)).replace(
    /[()#]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
}
