/** Numbers in a reading's saved state, packed because a million of them are slow to parse as JSON. */
export interface Packed {
  readonly packedInt32: string;
}

const made = new WeakSet<object>();

/** Whether `pack` made it, so that it needs no redaction. A transcript can supply an object of the same shape. */
export function isPacked(value: object): boolean {
  return made.has(value);
}

export function pack({ buffer, byteOffset, byteLength }: Int32Array): Packed {
  const packed = { packedInt32: Buffer.from(buffer, byteOffset, byteLength).toString("base64") };
  made.add(packed);
  return packed;
}

export function unpack({ packedInt32 }: Packed): Int32Array {
  const numbers = new Int32Array(Buffer.byteLength(packedInt32, "base64") / Int32Array.BYTES_PER_ELEMENT);
  Buffer.from(numbers.buffer).write(packedInt32, "base64");
  return numbers;
}
