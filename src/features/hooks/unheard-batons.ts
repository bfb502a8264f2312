import { orNothing } from "../../platform/errors";
import type { Baton } from "../batons/baton";
import { reopened } from "../batons/lifecycle";
import { changeBatons, type Place, readBatons } from "../batons/store";
import type { Ports } from "../ports";
import type { SessionNote } from "./state";

/** Of sessions that start together, only one gets a baton. One that ends gives it up at once. */
const HELD_FOR_MS = 5000;

type UnheardPorts = Pick<Ports, "files" | "environment" | "sessions" | "now">;

/**
 * Opens again each baton that hooks put only into sessions that have had no prompt, so that no model has read it.
 * Editors start such sessions as probes and on reload.
 */
export async function reopenUnheardBatons(
  ports: UnheardPorts,
  place: Place,
  notes: readonly SessionNote[],
): Promise<void> {
  for (const baton of await readBatons(ports, place)) {
    const given = notes.filter((note) => note.baton === baton.id);
    const holder = given.find(({ id }) => baton.accepted_via === "hook" && id === baton.accepted_by_session);
    const now = ports.now().getTime();
    if (!holder || Date.parse(baton.expires_at) <= now) continue;
    if (holder.ended === undefined && now - Date.parse(baton.accepted_at ?? "") < HELD_FOR_MS) continue;
    if ((await Promise.all(given.map((note) => hadPrompt(ports, note)))).includes(true)) continue;
    const isUntouched = ({ id, accepted_at }: Baton): boolean => id === baton.id && accepted_at === baton.accepted_at;
    await changeBatons(ports, place, (batons) => ({
      result: undefined,
      put: batons.filter(isUntouched).map((same) => reopened(same, same.expires_at)),
    }));
  }
}

/** In the middle of its first turn, only a session's transcript tells. */
async function hadPrompt({ sessions }: UnheardPorts, { id, prompted, transcript }: SessionNote): Promise<boolean> {
  if (prompted) return true;
  const path = transcript ?? (await sessions.find(id))?.path;
  const session = path === undefined ? undefined : await orNothing(sessions.read(path));
  return session?.entries.some(({ kind }) => kind !== "command") ?? false;
}
