const PERCENT_OFF = new Map([["SAVE10", 10]]);

/** The cents that a code takes off, or 0 for an unknown code. */
export function discount(cents, code = "") {
  const percent = PERCENT_OFF.get(code.trim().toUpperCase()) ?? 0;
  return Math.round((cents * percent) / 100);
}
