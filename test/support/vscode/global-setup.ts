// Starts the one editor that every file in test/vscode shares.
import { launch } from "./launch";
import prepare from "./prepare";

export default async function setup(project) {
  await prepare(project);
  const { machine, stop } = await launch(project.getProvidedContext().programs);
  project.provide("machine", machine);
  return stop;
}
