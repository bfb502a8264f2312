import { HandoffError } from "../../platform/errors";

export const SAVE_FORMATS = ["prd", "bridge", "brief"] as const;
export type SaveFormat = (typeof SAVE_FORMATS)[number];

/**
 * Throws `needs-format` when an option that only another format takes has a value, as a save would drop it unseen.
 * `options` has them by format, under the names that the user knows.
 */
export function requireFormatFor(
  format: SaveFormat,
  options: Partial<Record<SaveFormat, Readonly<Record<string, unknown>>>>,
): void {
  const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  for (const other of SAVE_FORMATS.filter((candidate) => candidate !== format)) {
    const [option] = Object.entries(options[other] ?? {}).find(([, value]) => isGiven(value)) ?? [];
    if (option) throw new HandoffError({ code: "needs-format", option, format: other });
  }
}
