import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { redact } from "../core/secrets/redact";

/** A change to a file as a unified diff, redacted, for the user to read before it is made. */
export function patchOf({
  path,
  before,
  after,
}: {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}): string {
  return redact(
    createTwoFilesPatch(path, path, before, after, undefined, undefined, { headerOptions: FILE_HEADERS_ONLY }),
  );
}
