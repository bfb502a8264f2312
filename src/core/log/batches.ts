const BATCH = 200;

/** Renders a long list a batch at a time, as UTF-8. One string for all of it would take several times the memory. */
export function encodeInBatches<T>(list: readonly T[], render: (batch: T[], isFirst: boolean) => string): Buffer[] {
  return Array.from({ length: Math.ceil(list.length / BATCH) }, (_, index) =>
    Buffer.from(render(list.slice(index * BATCH, (index + 1) * BATCH), index === 0)),
  );
}
