import { t } from "@vscode/l10n";

const MINUTE_MS = 60_000;

/** How long ago an ISO time was, short enough for a list. */
export function describeAge(time: string, now: Date): string {
  const minutes = Math.floor((now.getTime() - Date.parse(time)) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (Number.isNaN(minutes)) return t("at an unknown time");
  if (minutes < 1) return t("just now");
  if (hours < 1) return t("{0} min ago", minutes);
  return hours < 48 ? t("{0} h ago", hours) : t("{0} days ago", Math.floor(hours / 24));
}

export function describeBytes(bytes: number): string {
  if (bytes < 999_500) return t("{0} kB", Math.max(1, Math.round(bytes / 1e3)));
  return bytes < 999_500_000 ? t("{0} MB", Math.round(bytes / 1e6)) : t("{0} GB", (bytes / 1e9).toFixed(1));
}

/** 950, 1.3k, 152k, 1.2M. */
export function shortCount(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  if (tokens < 9950) return `${Math.round(tokens / 100) / 10}k`;
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Math.round(tokens / 100_000) / 10}M`;
}
