import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson, ROOT } from "./bootstrap.mjs";

/**
 * For `npm install --global git+…`, npm prepares a temporary clone with a second npm, which inherits `--global` and
 * replaces the package's folder with a link to that clone. The package would be unpacked through the link and deleted
 * with the clone. This puts the folder back, once the second npm has finished.
 */
export function undoLinkToTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isSecondNpm } = process.env;
  if (!prefix || isSecondNpm || !basename(ROOT).startsWith("git-clone")) return;
  const { name } = readJson(join(ROOT, "package.json"));
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(ROOT)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
