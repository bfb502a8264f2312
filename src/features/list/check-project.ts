import type { Work } from "../../platform/work";
import { listHandoffs, type ListPorts } from "./list";
import { check, type CheckResult, type RefusedFile } from "../gate/check";
import type { LoadPorts } from "../gate/load-handoff";

export interface ProjectCheck extends CheckResult {
  readonly refused: readonly RefusedFile[];
}

/** Runs the gate on every handoff of the project around a folder. One that is refused does not stop the others. */
export async function checkProject(
  ports: LoadPorts & ListPorts,
  { cwd }: { readonly cwd: string },
  work?: Work,
): Promise<ProjectCheck> {
  const found = await listHandoffs(ports, { folders: [cwd] }, work);
  const { files } = await check(ports, { paths: found.flatMap(({ path, problem }) => (problem ? [] : path)) });
  return { files, refused: found.flatMap(({ path, problem }) => (problem ? { path, failure: problem } : [])) };
}
