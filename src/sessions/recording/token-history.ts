import type { TokenHistory, TokenSample } from "./recording";

const MOST_SAMPLES = 400;

export const NO_TOKENS: TokenHistory = { samples: [], stride: 1, count: 0 };

/** Keeps the history evenly spread and bounded, by dropping every other sample whenever it is full. */
export function addSample(history: TokenHistory, latest: TokenSample): TokenHistory {
  const { stride, count } = history;
  const samples = count % stride === 0 ? [...history.samples, latest] : history.samples;
  if (samples.length <= MOST_SAMPLES) return { samples, stride, count: count + 1, latest };
  return { samples: samples.filter((_, index) => index % 2 === 0), stride: stride * 2, count: count + 1, latest };
}

/** The kept samples, ending in the latest. */
export function samplesOf({ samples, stride, count, latest }: TokenHistory): readonly TokenSample[] {
  return latest && (count - 1) % stride !== 0 ? [...samples, latest] : samples;
}
