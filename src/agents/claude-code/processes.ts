import { join } from "node:path";
import * as z from "zod/mini";
import type { Ports } from "../../features/ports";
import { parseJsonAs } from "../../platform/json";
import { isRunning } from "../../platform/process-mark";
import { claudeCode } from "./setup";

const entrySchema = z.object({ pid: z.int().check(z.positive()), sessionId: z.string() });

/** A running Claude Code and the session that it is in now, which unlike its children's environment follows `/clear`. */
export type ClaudeProcess = Readonly<z.output<typeof entrySchema>>;

export async function readClaudeProcesses({
  files,
  environment,
}: Pick<Ports, "files" | "environment">): Promise<ClaudeProcess[]> {
  const folder = join(claudeCode.folder(environment), "sessions");
  const names = (await files.list(folder).catch(() => [])).filter(({ name }) => /^\d+\.json$/.test(name));
  const texts = await Promise.all(names.map(({ name }) => files.readUtf8(join(folder, name)).catch(() => undefined)));
  return texts.flatMap((text) => {
    const entry = parseJsonAs(entrySchema, text ?? "");
    return "value" in entry && isRunning(entry.value.pid) ? [entry.value] : [];
  });
}
