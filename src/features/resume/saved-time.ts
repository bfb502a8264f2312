import { findDate } from "../../handoff/freeform/dates";

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** The stretch of time that a stated date stands for: a minute, or a whole day. In milliseconds. */
export interface StatedTime {
  readonly from: number;
  readonly to: number;
  /** Whether it names its time zone. Otherwise it is read in this machine's. */
  readonly zoned: boolean;
}

export function readStatedTime(text: string | undefined): StatedTime | undefined {
  const [day, time, zone] = findDate(text ?? "")?.split(" ") ?? [];
  if (!day) return undefined;
  const from = Date.parse(`${day}T${time ?? "00:00"}${zone ?? ""}`);
  return Number.isNaN(from)
    ? undefined
    : { from, to: from + (time ? MINUTE_MS : DAY_MS) - 1, zoned: zone !== undefined };
}

/**
 * The moment of a stated date. One of `witnesses`, such as the file's own time, gives it exactly if it falls within
 * the date. Undefined when the date is yet to come, as it is then a mistake or a deadline.
 */
export function momentOf(stated: StatedTime, witnesses: readonly number[], now: number): number | undefined {
  if (stated.from > now) return undefined;
  return (
    witnesses.find((time) => time >= stated.from && time <= stated.to) ?? (stated.to <= now ? stated.to : stated.from)
  );
}
