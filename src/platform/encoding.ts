/** Decodes a file as editors save it, dropping the byte order mark. Undefined when the bytes are not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  if (bytes.subarray(0, 8).includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    if (bytes.includes(0)) return undefined;
    // One broken byte in UTF-8 must not garble every other accent in the file.
    const lenient = new TextDecoder().decode(bytes);
    return /[\u0080-\ufffc]/.test(lenient) ? lenient : new TextDecoder("windows-1252").decode(bytes);
  }
}

/** By the byte order mark or, without one, by where the zero bytes of the first two characters fall. */
function utf16Order([a, b, c, d]: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return undefined;
}
