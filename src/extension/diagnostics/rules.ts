// What the extension host needs to judge typed text by itself, loaded in one step.
export { parseHandoff } from "../../core/formats/parse";
export { runGate } from "../../core/gate/gate";
