/** Numbers in a reading's saved state, packed because a million of them are slow to parse as JSON. It is not redacted. */
export interface Packed {
  readonly packedInt32: string;
}

export function isPacked(value: object): value is Packed {
  return "packedInt32" in value;
}

export function pack({ buffer, byteOffset, byteLength }: Int32Array): Packed {
  return { packedInt32: Buffer.from(buffer, byteOffset, byteLength).toString("base64") };
}

export function unpack({ packedInt32 }: Packed): Int32Array {
  const numbers = new Int32Array(Buffer.byteLength(packedInt32, "base64") / Int32Array.BYTES_PER_ELEMENT);
  Buffer.from(numbers.buffer).write(packedInt32, "base64");
  return numbers;
}
