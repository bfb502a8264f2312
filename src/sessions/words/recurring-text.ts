// Finds templates that have neither a mark nor a file. People also repeat themselves, paste one log twice and resend
// a corrected prompt, and those words must stay gated. So each rule here leaves a doubtful text alone.

/** In characters: the least that messages must share, and the most that a template is taken to be. */
const SHORTEST_BODY = 400;
const LONGEST_MESSAGE = 100_000;
/** Of the shorter of two texts. */
const LEAST_SHARED = 0.6;
const LEAST_PROSE = 0.6;
/** Shared text this short between two differences, such as a blank line or a fence, was typed along with them. */
const SHORTEST_DIVIDER = 24;

/** After a line, a sentence or a label. */
const PIECE_END = /(?<=\n|[.!?:] |[。！？：])/;
const HEADING_OR_STEP = /^ {0,3}(?:#{1,6}|\d{1,2}[.)]) /gm;
const BEFORE_SLOT = /^(?:#|```)|[:：>]$/;
const EMPTY_SLOT = /```\w{0,12}\n\n```|\$ARGUMENTS|\{\{args\}\}/;
const CODE_SIGN = /[\d/\\_=(){}<>[\]|@]|\w\.\w/;

export interface Message {
  readonly text: string;
  /** The user interrupted its turn or rewound it, so a later text like it may be a correction. */
  readonly takenBack: boolean;
}

export interface Recurrence {
  /** The same for all uses of one template. */
  readonly template: object;
  readonly typed: string;
}

/** Messages that share most of their text. */
interface Family<M> {
  shared: ReadonlySet<string>;
  readonly members: { readonly message: M; readonly pieces: readonly string[] }[];
}

interface Difference {
  readonly typed: string;
  /** The shared piece that the first typed words follow. Empty at the start of the message. */
  readonly after: string;
  readonly endsMessage: boolean;
}

/** The messages that are one long text with a small difference, each with that difference. */
export function findRecurring<M extends Message>(messages: readonly M[]): Map<M, Recurrence> {
  const found = new Map<M, Recurrence>();
  for (const family of familiesOf(messages)) {
    if (family.members.length < 2) continue;
    const uses = family.members.map(({ message, pieces }) => ({ message, ...differenceOf(pieces, family.shared) }));
    const standing = uses.filter(({ message }) => !message.takenBack);
    if (!isTemplate([...family.shared].join("\n"), standing)) continue;
    for (const { message, typed } of uses) found.set(message, { template: family, typed });
  }
  return found;
}

function familiesOf<M extends Message>(messages: readonly M[]): Family<M>[] {
  const families: Family<M>[] = [];
  const familyWith = new Map<string, Family<M>>();
  for (const message of messages) {
    if (message.text.length < SHORTEST_BODY || message.text.length > LONGEST_MESSAGE) continue;
    const pieces = message.text.split(PIECE_END);
    const own = new Set(pieces.map((piece) => piece.trim()));
    let family = closestFamily(own, familyWith);
    const shared = [...(family?.shared ?? [])].filter((piece) => own.has(piece));
    const needed = LEAST_SHARED * Math.min(lengthOf(own), lengthOf(family?.shared ?? []));
    if (family && lengthOf(shared) >= Math.max(SHORTEST_BODY, needed)) family.shared = new Set(shared);
    else families.push((family = { shared: own, members: [] }));
    family.members.push({ message, pieces });
    for (const piece of family.shared) familyWith.set(piece, family);
  }
  return families;
}

function closestFamily<F>(pieces: Iterable<string>, familyWith: ReadonlyMap<string, F>): F | undefined {
  const votes = new Map<F, number>();
  for (const piece of pieces) {
    const family = familyWith.get(piece);
    if (family) votes.set(family, (votes.get(family) ?? 0) + piece.length);
  }
  return [...votes].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function differenceOf(pieces: readonly string[], shared: ReadonlySet<string>): Difference {
  const runs: string[] = [];
  let [after, gap] = ["", ""];
  for (const piece of pieces) {
    const text = piece.trim();
    if (!text || shared.has(text)) {
      gap += piece;
      if (text && runs.length === 0) after = text;
    } else {
      const joins = runs.length > 0 && gap.length < SHORTEST_DIVIDER;
      runs.push(joins ? `${runs.pop() ?? ""}${gap}${piece}` : piece);
      gap = "";
    }
  }
  const typed = [...new Set(runs.map((run) => run.trim()))].join("\n");
  return { typed, after, endsMessage: runs.length === 1 && gap.trim() === "" };
}

/** The more a text looks like a form to fill in, the fewer uses it takes. */
function isTemplate(body: string, uses: readonly (Difference & { readonly message: Message })[]): boolean {
  const [first] = uses;
  if (!first || proseShare(body) < LEAST_PROSE) return false;
  const filled = uses.filter(({ typed }) => typed !== "");
  // Arguments go in one place, and corrections anywhere.
  if (filled.some(({ after }) => after !== filled[0]?.after)) return false;
  const variants = countVariants(filled.map(({ typed }) => typed).filter(({ length }) => length <= body.length / 2));
  if (variants >= 3) return true;

  const isForm = (first.message.text.match(HEADING_OR_STEP)?.length ?? 0) >= 3;
  const inSlot = filled.every(({ after, endsMessage }) => endsMessage || after === "" || BEFORE_SLOT.test(after));
  const leftEmpty = uses.length >= 2 && uses.some(({ message }) => EMPTY_SLOT.test(message.text));
  return isForm && inSlot && (variants === 2 || leftEmpty);
}

/** A text that only adds to the one before it is no other argument, but a prompt that grew. */
function countVariants(typed: readonly string[]): number {
  return new Set(typed.filter((text, index) => index === 0 || !text.includes(typed[index - 1] ?? ""))).size;
}

/** Logs and code are pastes, however often they come. */
function proseShare(text: string): number {
  const words = text.split(/\s+/);
  return lengthOf(words.filter((word) => !CODE_SIGN.test(word))) / lengthOf(words);
}

function lengthOf(texts: Iterable<string>): number {
  let length = 0;
  for (const text of texts) length += text.length;
  return length;
}
