// Fits a text that is made of many pieces into a budget, the most important pieces first.
import { shorten } from "./text";

export interface Budget {
  /** In the unit of `measure`. */
  readonly cap: number;
  measure(text: string): number;
}

export function characters(cap: number): Budget {
  return { cap, measure: (text) => text.length };
}

/** Gives its text, with what it quotes cut to about `limit` characters. */
export type Piece = (limit: number) => string;

/** Each piece in turn gets the text that it has at `limit`, for as long as there is room. */
export interface Round {
  readonly pieces: readonly Piece[];
  readonly limit: number;
  /** The most of the budget that the round may take, so that a flood of one kind leaves room for the others. */
  readonly share?: number;
}

/** The text of each piece that found room. */
export type Filled = ReadonlyMap<Piece, string>;

/** Below this, a cut piece says too little to be worth its room. */
const SHORTEST_CUT = 100;
/** For what `render` puts between two pieces. */
const GAP = 2;
const MOST_ATTEMPTS = 8;

/** The result of `render`, never over the cap. `render` must say what is missing, and that counts against the cap too. */
export function fill(rounds: readonly Round[], budget: Budget, render: (filled: Filled) => string): string {
  let room = budget.cap;
  for (let attempt = 0; attempt < MOST_ATTEMPTS && room > 0; attempt++) {
    const { filled, used } = allot(rounds, room, budget);
    const text = render(filled);
    const excess = budget.measure(text) - budget.cap;
    if (excess <= 0) return text;
    // Headings and notices depend on what is shown, so their size is learned by trying.
    room = used - excess - attempt ** 2 * (budget.cap / 200);
  }
  return cutTo(render(new Map()), budget);
}

function allot(rounds: readonly Round[], room: number, budget: Budget): { filled: Filled; used: number } {
  const filled = new Map<Piece, string>();
  const sizeOf = (text: string | undefined): number => (text ? budget.measure(text) + GAP : 0);
  let used = 0;
  for (const { pieces, limit, share = 1 } of rounds) {
    const end = Math.min(room, used + room * share);
    for (const piece of pieces) {
      if (end - used <= GAP) break;
      const held = sizeOf(filled.get(piece));
      const available = end - used + held;
      let text = piece(Math.min(limit, available));
      if (sizeOf(text) > available) {
        const smaller =
          Math.floor((Math.min(limit, available, text.length) * available) / sizeOf(text)) - SHORTEST_CUT / 2;
        text = smaller < SHORTEST_CUT ? "" : piece(smaller);
      }
      const isStub = available < Math.min(limit, SHORTEST_CUT) && text !== piece(limit);
      if (isStub || sizeOf(text) <= held || sizeOf(text) > available) continue;
      used += sizeOf(text) - held;
      filled.set(piece, text);
    }
  }
  return { filled, used };
}

function cutTo(text: string, budget: Budget): string {
  const size = budget.measure(text);
  if (size <= budget.cap) return text;
  return text.length > 1 ? cutTo(shorten(text, Math.floor((text.length * budget.cap) / size)), budget) : "";
}

/** The texts of those pieces that found room, in the order given. */
export function shown(filled: Filled, pieces: readonly Piece[]): string[] {
  return pieces.flatMap((piece) => filled.get(piece) ?? []);
}

export function isWhole(filled: Filled, piece: Piece): boolean {
  return (filled.get(piece) ?? "") === piece(Infinity);
}

/** A piece that is cut at its end. */
export function plainPiece(text: string): Piece {
  return (limit) => shorten(text, limit);
}
