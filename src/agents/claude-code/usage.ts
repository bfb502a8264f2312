import { asNumber, asObject, type JsonObject } from "../../platform/fields";

const count = (value: unknown): number => asNumber(value) ?? 0;

/** The tokens in the session's context after a reply or a compaction, counted as the client counts them. */
export function tokensAfter(row: JsonObject): number | undefined {
  if (row.isSidechain === true) return undefined;
  if (row.subtype === "compact_boundary") return asNumber(asObject(row.compactMetadata).postTokens);
  if (row.type !== "assistant") return undefined;
  const usage = asObject(asObject(row.message).usage);
  const cached = count(usage.cache_creation_input_tokens) + count(usage.cache_read_input_tokens);
  const tokens = count(usage.input_tokens) + cached + count(usage.output_tokens);
  return tokens > 0 ? tokens : undefined;
}
