import { type Budget, fill, isWhole, type Piece, plainPiece, shown } from "../../platform/fill";
import { oneLine, shorten } from "../../platform/text";
import type { Baton } from "../batons/baton";

const OFFERS_SHOWN = 5;
/** Every entry gets this much before any gets more. */
const FIRST_CUT = 300;

export interface UnsavedSession {
  readonly id: string;
  readonly directions: number;
  readonly logPath: string;
}

export interface Welcome {
  /** Now belongs to this session. */
  readonly claimed?: Baton;
  readonly offered: readonly Baton[];
  /** The session that was just cleared, if it has directions that no handoff holds. */
  readonly unsaved?: UnsavedSession;
}

/** What a new session is told. Undefined when there is nothing. */
export function startContext({ claimed, offered, unsaved }: Welcome, now: Date, budget: Budget): string | undefined {
  const rest = [offered.length > 0 && offers(offered, now), unsaved && unsavedNotice(unsaved)].filter(Boolean);
  if (!claimed) return rest.join("\n\n") || undefined;

  const lists = {
    Summary: [plainPiece(claimed.summary)],
    "Open questions": bullets(claimed.open_questions),
    "Next steps": bullets(claimed.next_steps),
    "Files touched": bullets(claimed.files_touched),
  };
  const pieces = Object.values(lists).flat();
  const rounds = [FIRST_CUT, Infinity].map((limit) => ({ pieces, limit }));
  return fill(rounds, budget, (filled) => {
    const cut = pieces.filter((piece) => filled.has(piece) && !isWhole(filled, piece));
    const dropped = pieces.filter((piece) => !filled.has(piece) && !isWhole(filled, piece));
    return [
      `📥 pending handoff, left ${age(claimed, now)} by an earlier session (id ${claimed.id})`,
      ...Object.entries(lists).map(([heading, list]) => {
        const lines = shown(filled, list);
        return lines.length > 0 && [`${heading}:`, ...lines].join("\n");
      }),
      cut.length + dropped.length > 0 &&
        `To fit, ${cut.length} entries were cut short and ${dropped.length} left out. \`handoff baton list --all --json\` has the whole note.`,
      claimed.handoff_path &&
        `The full handoff is ${claimed.handoff_path}. Before working from it, resume it with the handoff skill, which checks it against the repository.`,
      "It is already accepted. Tell the user in a line that you have it, and let their request decide what you do.",
      ...rest,
    ]
      .filter(Boolean)
      .join("\n\n");
  });
}

function bullets(texts: readonly string[]): Piece[] {
  return texts.map((text) => plainPiece(`- ${text}`));
}

/** Says that they exist and nothing of what they say. Of a shared one, only the id, author and age are shown. */
function offers(batons: readonly Baton[], now: Date): string {
  const lines = batons.slice(0, OFFERS_SHOWN).map((baton) => {
    const facts = baton.shared
      ? [`shared by "${baton.author ?? "unknown"}"`]
      : [baton.brief && "a side task", baton.branch && `branch ${baton.branch}`, baton.handoff_path];
    return shorten(oneLine(`- ${[baton.id, `left ${age(baton, now)}`, ...facts].filter(Boolean).join(", ")}`), 400);
  });
  return [
    "Handoff: these notes from other sessions are open, and may be about other work.",
    ...lines,
    ...(batons.length > OFFERS_SHOWN ? [`- and ${batons.length - OFFERS_SHOWN} more (memory_handoff_list)`] : []),
    "Mention them to the user in a line. Take one only if asked: memory_handoff_accept with its handoff_id, or `handoff baton accept ID`.",
  ].join("\n");
}

function unsavedNotice({ id, directions, logPath }: UnsavedSession): string {
  return [
    `Handoff: the session that was just cleared (${id}) has ${count(directions, "direction")} from the user that no handoff holds.`,
    `Its LOG is ${logPath}.`,
    `Offer to read it, or to save it: handoff_save with that session, or \`handoff save --session ${id}\`. Do neither unasked.`,
  ].join(" ");
}

function age(baton: Baton, now: Date): string {
  const minutes = Math.floor((now.getTime() - Date.parse(baton.created_at)) / 60_000);
  if (minutes < 1) return "less than a minute ago";
  if (minutes < 60) return `${count(minutes, "minute")} ago`;
  const hours = Math.floor(minutes / 60);
  return `${hours < 48 ? count(hours, "hour") : count(Math.floor(hours / 24), "day")} ago`;
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
