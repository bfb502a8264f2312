// The handoff editor in a real VS Code, on a 10,000-item LOG and a 200 KB PRD.
import { measureInEditor } from "../in-editor.mjs";

export default async function* (options) {
  yield* measureInEditor("editor", options);
}
