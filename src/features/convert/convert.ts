import { dirname } from "node:path";
import { convertToPrd } from "../../handoff/freeform/convert";
import type { Language } from "../../handoff/handoff";
import { HANDOFF_LIMIT_BYTES, parseHandoff } from "../../handoff/parse";
import { HandoffError } from "../../platform/errors";
import { archive, withProjectLock } from "../../project/archive";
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
    const text = await ports.files.readCertainText(path, HANDOFF_LIMIT_BYTES);
    if (text === undefined) throw new HandoffError({ code: "not-found", path });
    const handoff = parseHandoff(text, settings);
    if (handoff.format !== "freeform") return undefined;

    const archived = await archive(ports, root, path);
    const prd = convertToPrd(
      handoff,
      { ...handoff.header, project: root },
      language ?? settings.language ?? handoff.language,
    );
    await ports.files.write(path, prd, { within: root });
    return archived;
  });
}
