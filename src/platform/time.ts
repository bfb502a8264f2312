export interface ZonedTime {
  /** `YYYY-MM-DD` */
  readonly date: string;
  /** `HH:MM:SS` */
  readonly time: string;
  /** `+HH:MM` */
  readonly offset: string;
}

/** A moment as the clocks of an IANA zone show it, or as the machine's do. An invalid date counts as the epoch. */
export function zonedTime(moment: Date, timeZone?: string): ZonedTime {
  const valid = new Date(moment.getTime() || 0);
  const minutes = timeZone === undefined ? -valid.getTimezoneOffset() : offsetIn(timeZone, valid);
  const shifted = new Date(valid.getTime() + minutes * 60_000).toISOString();
  const distance = new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
  return { date: shifted.slice(0, 10), time: shifted.slice(11, 19), offset: `${minutes < 0 ? "-" : "+"}${distance}` };
}

function offsetIn(timeZone: string, moment: Date): number {
  const name = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).format(moment);
  const [, sign, hours = "0", minutes = "0"] = /GMT([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
