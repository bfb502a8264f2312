import { asNumber, asObject, type JsonObject } from "../fields";

const COUNTS = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

/** The tokens in the session's context after a reply or a compaction, counted as the client counts them. */
export function tokensAfter(row: JsonObject): number | undefined {
  if (row.isSidechain === true) return undefined;
  if (row.subtype === "compact_boundary") return asNumber(asObject(row.compactMetadata).postTokens);
  if (row.type !== "assistant") return undefined;
  const usage = asObject(asObject(row.message).usage);
  const tokens = COUNTS.reduce((sum, name) => sum + (asNumber(usage[name]) ?? 0), 0);
  return tokens > 0 ? tokens : undefined;
}
