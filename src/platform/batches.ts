const BATCH = 100;
const BYTES_PER_UNIT = 3;

export interface Batched<T> {
  readonly start: Buffer;
  readonly list: readonly T[];
  readonly render: (batch: T[], isFirst: boolean) => string;
  /** A guess at the size of the list in bytes. Room that is never written to takes no memory, so guess high. */
  readonly room: number;
}

/** Renders a long list a batch at a time, as UTF-8. One string for all of it would take several times the memory. */
export function encodeInBatches<T>({ start, list, render, room }: Batched<T>): Buffer {
  let bytes = Buffer.allocUnsafeSlow(start.length + room);
  let length = start.copy(bytes);
  for (let index = 0; index < list.length; index += BATCH) {
    const text = render(list.slice(index, index + BATCH), index === 0);
    const needed = length + text.length * BYTES_PER_UNIT;
    if (needed > bytes.length) bytes = Buffer.concat([bytes.subarray(0, length)], needed * 2);
    length += bytes.write(text, length);
  }
  return bytes.subarray(0, length);
}
