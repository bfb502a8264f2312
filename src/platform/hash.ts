import { createHash, hash } from "node:crypto";
import { withLf } from "./text";

const LENGTH = 16;

/** Tells changed content from unchanged, for files in a snapshot and for the LOG. Not a signature. */
export function hashContent(content: string | Uint8Array): string {
  return hash("sha256", content).slice(0, LENGTH);
}

/** Ignores the difference between CRLF and LF, which git makes on checkout. */
export function hashText(text: string): string {
  return hashContent(withLf(text));
}

/** As `hashText` of the pieces joined, for UTF-8 that is cut between lines. */
export function hashEncodedText(pieces: readonly Buffer[]): string {
  const hasher = createHash("sha256");
  for (const piece of pieces) hasher.update(piece.includes("\r") ? withLf(piece.toString()) : piece);
  return hasher.digest("hex").slice(0, LENGTH);
}
