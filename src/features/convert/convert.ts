import { dirname } from "node:path";
import { convertToPrd } from "../../handoff/freeform/convert";
import type { Language } from "../../handoff/handoff";
import { parseHandoff } from "../../handoff/parse";
import { readTextToChange, writeHandoff } from "../../handoff/store";
import { HandoffError } from "../../platform/errors";
import { withProjectLock } from "../../project/archive";
import { findProjectRoot } from "../../project/root";
import { readSettings } from "../../project/settings";
import type { Ports } from "../ports";

/** Rewrites a free-form handoff as a PRD, in place. Returns the archived original, or nothing for another format. */
export async function convert(
  ports: Pick<Ports, "files" | "environment" | "now">,
  { path, language }: { readonly path: string; readonly language?: Language },
): Promise<string | undefined> {
  const root = await findProjectRoot(ports, dirname(path));
  const settings = await readSettings(ports, root);
  return withProjectLock(ports, root, async () => {
    const text = await readTextToChange(ports, root, path);
    if (text === undefined) throw new HandoffError({ code: "not-found", path });
    const handoff = parseHandoff(text, settings);
    if (handoff.format !== "freeform") return undefined;

    const prd = convertToPrd(
      handoff,
      { ...handoff.header, project: root },
      language ?? settings.language ?? handoff.language,
    );
    return writeHandoff(ports, root, path, prd);
  });
}
