import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathFolders } from "./executables.mjs";
import { startUntil } from "./processes.mjs";

/** Keeps an editor's settings and extensions in `profile`. Desktop VS Code takes the same flags. */
export function profileArguments(profile) {
  return ["--user-data-dir", join(profile, "data"), "--extensions-dir", join(profile, "extensions")];
}

export function writeUserSettings(profile, settings) {
  mkdirSync(join(profile, "data", "User"), { recursive: true });
  writeFileSync(join(profile, "data", "User", "settings.json"), JSON.stringify(settings, null, 2));
}

/** The PATH to run a code-server with. The one from conda-forge needs the newer Node that lies beside it. */
export function codeServerPathFolders(path) {
  return [dirname(path), ...pathFolders()];
}

/** Without a file of its own, code-server writes one into the home folder. */
export function configArguments(profile) {
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, "code-server.yaml"), "cert: false\n");
  return ["--config", join(profile, "code-server.yaml")];
}

/** Serves the workbench on loopback. Only tests may leave out the password. Resolves to `{ origin, exited, stop }`. */
export async function startCodeServer(path, { profile, variables, password, port = 0, args = [] }) {
  const { found, ...running } = await startUntil(
    /listening on (http:\/\/127\.0\.0\.1:\d+)\//,
    path,
    [
      ...["--auth", password ? "password" : "none", "--bind-addr", `127.0.0.1:${port}`],
      ...["--disable-telemetry", "--disable-update-check", "--disable-getting-started-override", "--disable-proxy"],
      ...configArguments(profile),
      ...profileArguments(profile),
      ...args,
    ],
    { ...variables, EXTENSIONS_GALLERY: "{}", ...(password && { PASSWORD: password }) },
  );
  return { origin: found, ...running };
}

/** The address that opens a `folder` or a `workspace` file, with the extension at `extension` loaded from source. */
export function workbenchAddress(origin, { extension, ...opened }) {
  const query = new URLSearchParams(opened);
  if (extension) {
    const location = `vscode-remote://${new URL(origin).host}${encodeURI(extension)}`;
    query.set("payload", JSON.stringify([["extensionDevelopmentPath", location]]));
  }
  return `${origin}/?${query.toString().replaceAll("+", "%20")}`;
}
