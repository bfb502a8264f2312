import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

/** The encodings that the detector may answer with, and the decoder's name for each. A byte order mark overrides it. */
const LABELS: Readonly<Record<string, string>> = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp1252: "windows-1252",
};

export interface DecodedText {
  /** Without a byte order mark. */
  readonly text: string;
  /** False when the bytes could stand for other characters: one code page cannot be told from another for certain. */
  readonly isCertain: boolean;
}

/** Decodes a file as editors save it. Undefined when the bytes are not text. */
export function decodeText(bytes: Uint8Array): DecodedText | undefined {
  const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(LABELS), compatNames: false });
  const text = legacyHookDecode(bytes, LABELS[encoding ?? ""]);
  if (encoding === null && text.includes("\0")) return undefined;
  const isWide = encoding?.startsWith("utf-16") === true;
  const readsBack = (): boolean => Buffer.from(encoding === "utf-8-sig" ? `\ufeff${text}` : text).equals(bytes);
  return { text, isCertain: isWide ? !text.includes("\ufffd") : readsBack() };
}
