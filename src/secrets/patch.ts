import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { redact } from "./redact";

interface Change {
  readonly path: string;
  /** Undefined where there is no file. */
  readonly before?: string | undefined;
  readonly after?: string | undefined;
}

/** A change to a file as a unified diff, redacted, for the user to read before it is made. */
export function describePatch({ path, before = "", after = "" }: Change): string {
  return redact(
    createTwoFilesPatch(path, path, before, after, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY }),
  );
}
