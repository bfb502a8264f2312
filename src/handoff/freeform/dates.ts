const YEAR_FIRST = /(?<!\d)(20\d\d) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)/;
const DAY_FIRST = /(?<!\d)(\d\d?)[./](\d\d?)[./](20\d\d)(?!\d)/;
const MONTH_NAME =
  /(?<![a-z\d])(?:(\d\d?)\.? (?:de )?)?([a-zäçéû]{3,10})\.? (?:(\d\d?)(?:st|nd|rd|th)?,? |de )?(20\d\d)(?!\d)/gi;
const TIME = /^\D{0,6}(\d\d?):(\d\d)(?::\d\d(?:\.\d{1,6})?)? ?(Z|UTC|[+-]\d\d:?\d\d)?/;

/** How each month's name starts in English, Portuguese, Spanish, French and German. */
const MONTHS = [
  "jan|ene",
  "f[eé][bv]",
  "m[aä]r",
  "a[pbv]r",
  "ma[iy]",
  "jun|juin",
  "jul|juil",
  "aug|ago|ao[uû]",
  "se[pt]",
  "o[cku]t",
  "nov",
  "d[eéi][cz]",
].map((start) => new RegExp(`^(?:${start})`, "i"));

interface Day {
  readonly year: number;
  readonly month: number;
  readonly day: number;
  readonly end: number;
}

/** The first date in a short text as `YYYY-MM-DD`, with ` HH:MM` and a zone where they follow. These sort by time. */
export function findDate(written: string): string | undefined {
  const text = written.slice(0, 300).normalize("NFC");
  const found = findDay(text);
  if (!found || found.month < 1 || found.month > 12 || found.day < 1 || found.day > 31) return undefined;
  const two = (value: number | string): string => String(value).padStart(2, "0");
  const date = `${found.year}-${two(found.month)}-${two(found.day)}`;
  const [, hour, minute, zone] = TIME.exec(text.slice(found.end)) ?? [];
  if (!hour || !minute) return date;
  return `${date} ${two(hour)}:${minute}${zone ? ` ${/^[ZU]/.test(zone) ? "+00:00" : zone}` : ""}`;
}

function findDay(text: string): Day | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  const numbers = yearFirst ?? DAY_FIRST.exec(text);
  if (numbers) {
    const [first = 0, second = 0, third = 0] = numbers.slice(1).map(Number);
    const end = numbers.index + numbers[0].length;
    if (yearFirst) return { year: first, month: second, day: third, end };
    return second > 12
      ? { year: third, month: first, day: second, end }
      : { year: third, month: second, day: first, end };
  }
  for (const { 0: whole, 1: before, 2: name = "", 3: after, 4: year, index } of text.matchAll(MONTH_NAME)) {
    const month = MONTHS.findIndex((start) => start.test(name)) + 1;
    const day = Number(after ?? before ?? 0);
    if (month > 0 && day > 0) return { year: Number(year), month, day, end: index + whole.length };
  }
  return undefined;
}
