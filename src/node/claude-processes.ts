import { join } from "node:path";
import * as z from "zod/mini";
import { conform, parseEditedJson } from "../core/json";
import { claudeCode } from "../core/setup/clients/claude-code";
import type { Ports } from "../usecases/ports";
import { systemCode } from "./disk-errors";

const entrySchema = z.object({ pid: z.int().check(z.positive()), sessionId: z.string() });

/** A running Claude Code and the session that it is in now, which unlike its children's environment follows `/clear`. */
export type ClaudeProcess = Readonly<z.output<typeof entrySchema>>;

export async function readClaudeProcesses({
  files,
  environment,
}: Pick<Ports, "files" | "environment">): Promise<ClaudeProcess[]> {
  const folder = join(claudeCode.folder(environment), "sessions");
  const names = (await files.list(folder).catch(() => [])).filter(({ name }) => /^\d+\.json$/.test(name));
  const texts = await Promise.all(names.map(({ name }) => files.readText(join(folder, name)).catch(() => undefined)));
  return texts.flatMap((text) => {
    const json = parseEditedJson(text ?? "");
    const entry = "value" in json ? conform(entrySchema, json.value) : json;
    return "value" in entry && isRunning(entry.value.pid) ? [entry.value] : [];
  });
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing, and only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
