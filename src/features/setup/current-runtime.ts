import { dirname } from "node:path";
import { version } from "../../../package.json";
import type { Runtime } from "./runtime";

/** The Handoff that is running. In the editor, the editor's own executable stands in for Node. */
export function currentRuntime(): Runtime {
  // Every bundle lies directly in `dist`.
  return { packageFolder: dirname(__dirname), executable: process.execPath, version };
}
