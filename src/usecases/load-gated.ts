import { type GateResult, runGate } from "../core/gate/gate";
import { type LoadedHandoff, loadHandoff, type LoadInput, type LoadPorts } from "./load-handoff";

/** A handoff with the gate's verdict on it, so that a host need not run the gate until the text changes. */
export async function loadGated(ports: LoadPorts, input: LoadInput): Promise<LoadedHandoff & GateResult> {
  const loaded = await loadHandoff(ports, input);
  return { ...loaded, ...runGate(loaded.handoff, loaded.context) };
}
