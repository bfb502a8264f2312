// The tree in a real VS Code, from opening the folder that `discovery` scans until its rows are drawn.
import { measureInEditor } from "../in-editor.mjs";

export default async function* (options) {
  yield* measureInEditor("tree", options);
}
