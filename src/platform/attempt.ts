// For work that may fail in an expected way. Anything but a `HandoffError` is a bug, and is thrown on.
import { type Failure, HandoffError } from "./errors";

export interface Attempt<T> {
  readonly value?: T;
  readonly failure?: Failure;
}

export async function attempt<T>(work: Promise<T>): Promise<Attempt<T>> {
  try {
    return { value: await work };
  } catch (error) {
    if (error instanceof HandoffError) return { failure: error.failure };
    throw error;
  }
}

/** Undefined when the work fails with one of `codes` or, with none given, in any expected way. */
export async function orNothing<T>(work: Promise<T>, ...codes: readonly Failure["code"][]): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof HandoffError && (codes.length === 0 || codes.includes(error.failure.code))) return undefined;
    throw error;
  }
}
