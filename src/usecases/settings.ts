import { HandoffError } from "../core/errors";
import { parseJsonAs } from "../core/json";
import { settingsPath } from "../core/log/layout";
import { type Settings, settingsSchema } from "../core/settings";
import type { Ports } from "./ports";

const SETTINGS_LIMIT_BYTES = 2 ** 20;

/** The project's settings, with defaults for all that it leaves out. Throws `broken-config`. */
export async function readSettings({ files }: Pick<Ports, "files">, root: string): Promise<Settings> {
  const path = settingsPath(root);
  const settings = parseJsonAs(settingsSchema, (await files.readText(path, SETTINGS_LIMIT_BYTES)) ?? "");
  if ("reason" in settings) throw new HandoffError({ code: "broken-config", path, reason: settings.reason });
  return settings.value;
}
