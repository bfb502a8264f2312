// The extension in a real VS Code: its activation, and how free its host stays during a very large save.
import { measureInEditor } from "../in-editor.mjs";

export default async function* (options) {
  yield* measureInEditor("extension", options);
}
