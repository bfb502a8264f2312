const DAY_MS = 86_400_000;
const DATE = /(\d{4}) ?[-/.年년] ?(\d{1,2}) ?[-/.月월] ?(\d{1,2})[日일]?/;
const TIME =
  /^[T ,_]{1,3}(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d{1,9})?)? ?([ap]m\b)? ?(Z\b|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?|UTC|GMT)?/i;

/** The stretch of time that a stated date stands for: a minute, or a whole day. In milliseconds. */
export interface StatedTime {
  readonly from: number;
  readonly to: number;
  /** Whether it names its time zone. Otherwise it is read in this machine's. */
  readonly zoned: boolean;
}

/** Reads a year-first date with an optional time. Day-first and month-first dates cannot be told apart, so none is read. */
export function readStatedTime(text: string | undefined): StatedTime | undefined {
  const date = DATE.exec(text ?? "");
  if (!date) return undefined;
  const time = TIME.exec(date.input.slice(date.index + date[0].length));
  const [, hour = "0", minute = "0", second, half, zone] = time ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const two = (value: string | number = 0): string => String(value).padStart(2, "0");
  const day = `${date[1] ?? ""}-${two(date[2])}-${two(date[3])}`;
  const from = Date.parse(`${day}T${two(hours)}:${two(minute)}:${two(second)}${zone ? offsetOf(zone) : ""}`);
  if (Number.isNaN(from)) return undefined;
  const length = time ? (second ? 1000 : 60_000) : DAY_MS;
  return { from, to: from + length - 1, zoned: zone !== undefined };
}

function offsetOf(zone: string): string {
  const [, sign, hours = "", minutes = "00"] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  return sign ? `${sign}${hours.padStart(2, "0")}:${minutes}` : "Z";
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
