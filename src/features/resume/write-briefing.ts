import { basename, join } from "node:path";
import { HandoffError } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import { slug } from "../../platform/text";
import type { Ports } from "../ports";
import type { Resumption } from "./resume";

/** Writes a briefing where an agent in the project may read it and git ignores it, and returns its path. */
export async function writeBriefing(
  { files }: Pick<Ports, "files">,
  { path, projectRoot, briefing }: Pick<Resumption, "path" | "projectRoot" | "briefing">,
): Promise<string> {
  const folder = join(projectRoot, ".claude", "briefings");
  // One file for each handoff, so that a side task can start while the main session is still reading its own.
  const file = join(folder, `${slug(basename(path, ".md")).slice(0, 60)}.briefing.md`);
  // A link in a cloned repository could lead the write to another of the project's files.
  const expected = join(await files.realPath(projectRoot), ".claude", "briefings");
  for (const [target, content] of [
    [join(folder, ".gitignore"), "*\n"],
    [file, briefing],
  ] as const) {
    if (!samePath(await files.realPath(target), join(expected, basename(target)))) {
      throw new HandoffError({ code: "outside-project", path: target, root: folder });
    }
    await files.write(target, content, { within: projectRoot, private: true });
  }
  return file;
}
