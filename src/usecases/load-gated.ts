import { type GateResult, runGate } from "../core/gate/gate";
import type { Manifest } from "../core/log/manifest";
import { type LoadedHandoff, loadHandoff, type LoadInput, type LoadPorts } from "./load-handoff";
import type { PublishedLog } from "./published-log";

export interface GatedHandoff extends Omit<LoadedHandoff, "log">, GateResult {
  /** With little of the manifest: its list of items is as long as the LOG, and slow to copy between threads. */
  readonly log?: Omit<PublishedLog, "manifest"> & { readonly manifest: Pick<Manifest, "session" | "log_hash"> };
}

/** A handoff with the gate's verdict, for a host that would rather not run the rules itself. */
export async function loadGated(ports: LoadPorts, input: LoadInput): Promise<GatedHandoff> {
  const { log, ...loaded } = await loadHandoff(ports, input);
  return {
    ...loaded,
    ...runGate(loaded.handoff, loaded.context),
    log: log && { ...log, manifest: { session: log.manifest.session, log_hash: log.manifest.log_hash } },
  };
}

/** The fact that `skipTranscript` left out. */
export async function countNewerDirections(ports: LoadPorts, input: LoadInput): Promise<number> {
  return (await loadHandoff(ports, { ...input, skipTranscript: false })).context.newerDirections ?? 0;
}
