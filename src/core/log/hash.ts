import { hash } from "node:crypto";
import type { ItemPart } from "./item";

/** Tells changed content from unchanged, for files in a snapshot and for the LOG. Not a signature. */
export function hashContent(content: string | Uint8Array): string {
  return hash("sha256", content).slice(0, 16);
}

/** Ignores the difference between CRLF and LF, which git makes on checkout. */
export function hashText(text: string): string {
  return hashContent(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
}

export function hashParts(parts: readonly ItemPart[]): string {
  return hashText(parts.map((part) => `${part.role}\0${part.text}`).join("\0"));
}
