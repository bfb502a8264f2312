// What VS Code and its relatives have in common on disk.
import { join } from "node:path";
import { orNothing } from "../platform/errors";
import { asObject, asString } from "../platform/fields";
import type { Machine } from "./source";

const ON_DISK = new Set(["file", "vscode-remote"]);

/** The path of a URI, stored as text or as an object. Undefined for untitled and virtual documents. */
export function pathOfUri(uri: unknown): string | undefined {
  const { scheme, authority, path } = typeof uri === "string" ? parseUri(uri) : asObject(uri);
  if (typeof path !== "string" || !ON_DISK.has(asString(scheme) ?? "file")) return undefined;
  if (/^\/[a-z]:/i.test(path)) return path.slice(1).replaceAll("/", "\\");
  const server = scheme === "file" ? asString(authority) : undefined;
  return server ? `\\\\${server}${path.replaceAll("/", "\\")}` : path;
}

function parseUri(text: string): { scheme?: string; authority?: string; path?: string } {
  const [, scheme, authority, path = ""] = /^([\w-]+):\/\/([^/]*)(\/[^?#]*)/.exec(text) ?? [];
  const decoded = scheme && orNothing(() => decodeURIComponent(path), URIError);
  return scheme && decoded !== undefined ? { scheme, authority, path: decoded } : {};
}

/** Where each edition has its folder. */
export function applicationData({ platform, home, variables }: Machine): string {
  if (platform === "win32") return variables.APPDATA || join(home, "AppData", "Roaming");
  return platform === "darwin"
    ? join(home, "Library", "Application Support")
    : variables.XDG_CONFIG_HOME || join(home, ".config");
}
