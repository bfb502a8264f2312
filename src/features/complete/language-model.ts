import type { Work } from "../../platform/work";

/** A chat model. Only Complete with AI uses one, and only when asked. */
export interface LanguageModel {
  readonly maxInputTokens: number;
  countTokens(text: string): Promise<number>;
  /** The whole reply to one message. */
  ask(message: string, work?: Work): Promise<string>;
}

/** Four bytes to a token is near enough for prose, code and Chinese. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
