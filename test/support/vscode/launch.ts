import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import {
  configArguments,
  profileArguments,
  startCodeServer,
  workbenchAddress,
  writeUserSettings,
} from "../../../scripts/editor/code-server.mjs";
import { commandLine } from "../../../scripts/editor/executables.mjs";
import { startUntil } from "../../../scripts/editor/processes.mjs";
import { REPOSITORY } from "../scratch";
import { editorVariables } from "./environment";
import { until } from "./until";

const DEVTOOLS_READY = /DevTools listening on (ws:\S+)\s/;
const START_LIMIT_MS = 240_000;

export const CHROMIUM_ARGUMENTS = [
  "--no-sandbox",
  "--disable-gpu",
  "--disable-dev-shm-usage",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-background-timer-throttling",
  "--disable-renderer-backgrounding",
  "--password-store=basic",
  "--use-mock-keychain",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const DEBUGGABLE_CHROMIUM = [...CHROMIUM_ARGUMENTS, "--remote-debugging-port=0"];

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "window.dialogStyle": "custom",
  "window.menuStyle": "custom",
  "window.titleBarStyle": "custom",
  "window.title": "${activeEditorShort}",
  "files.simpleDialog.enable": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "editor.minimap.enabled": false,
  "remote.autoForwardPorts": false,
  // Or else a server's extension host goes on scanning all processes for ports, and holds itself up.
  "remote.autoForwardPortsSource": "output",
  "npm.autoDetect": "off",
  "git.enabled": false,
  "extensions.ignoreRecommendations": true,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "terminal.integrated.gpuAcceleration": "off",
  "terminal.integrated.enablePersistentSessions": false,
  // A login shell would put the machine's own agent clients back on the PATH.
  "terminal.integrated.profiles.osx": { sh: { path: "/bin/sh" } },
  "terminal.integrated.defaultProfile.osx": "sh",
};

/**
 * Starts a clean editor on a scratch machine, with the extension from source or else from a `vsix`.
 * Resolves to the plain data that `connect` needs, and a `stop` that also removes the machine.
 */
export async function launch({ editor, browser }, { trusted = true, vsix = undefined, empty = false } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "vsc-")));
  const started = [];
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  process.on("exit", remove);
  const stop = async () => {
    for (const running of started.toReversed()) await running.stop();
    remove();
  };
  try {
    const plan = prepare(folder, editor, { trusted, vsix, empty });
    const endpoint = await (editor.kind === "server"
      ? startInBrowser(plan, browser, started)
      : startDesktop(plan, started));
    await until(() => existsSync(plan.variables.HANDOFF_TEST_DRIVER), "the extension host to start", START_LIMIT_MS);
    return { machine: { folder, endpoint, variables: plan.variables, profile: plan.profile }, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function prepare(folder, editor, { trusted, vsix, empty }) {
  const profile = join(folder, "profile");
  const variables = editorVariables(folder, editor);
  writeUserSettings(profile, SETTINGS);
  cpSync(join(import.meta.dirname, "driver"), join(profile, "extensions", "driver"), { recursive: true });
  if (vsix) install(vsix, editor, profile, variables);

  const workspace = join(folder, "test.code-workspace");
  mkdirSync(join(folder, "empty"));
  writeFileSync(workspace, JSON.stringify({ folders: [{ uri: "anchor:/", name: "·" }, { path: "empty" }] }));
  const args = trusted ? ["--disable-workspace-trust"] : [];
  return {
    editor,
    profile,
    variables,
    workspace: empty ? undefined : workspace,
    args,
    extension: vsix ? undefined : REPOSITORY,
  };
}

function install(vsix, editor, profile, variables) {
  const onServer = editor.kind === "server";
  const path = onServer ? editor.path : resolveCliPathFromVSCodeExecutablePath(editor.path);
  const args = [
    ...(onServer ? configArguments(profile) : []),
    ...profileArguments(profile),
    "--install-extension",
    vsix,
  ];
  const { program, words, shell } = commandLine(path, args);
  execFileSync(program, words, { env: { ...variables, EXTENSIONS_GALLERY: "{}" }, shell });
}

async function startInBrowser({ editor, profile, variables, workspace, args, extension }, browser, started) {
  const server = await startCodeServer(editor.path, { profile, variables, args });
  started.push(server);
  const address = workbenchAddress(server.origin, { ...(workspace ? { workspace } : { ew: true }), extension });
  const own = [
    "--headless",
    "--no-first-run",
    "--window-size=1440,1000",
    `--user-data-dir=${join(profile, "browser")}`,
  ];
  const chromium = await startUntil(DEVTOOLS_READY, browser, [...DEBUGGABLE_CHROMIUM, ...own, address], variables);
  started.push(chromium);
  return chromium.found;
}

async function startDesktop({ editor, profile, variables, workspace, args, extension }, started) {
  const own = [
    ...["--disable-updates", "--skip-welcome", "--skip-release-notes", "--enable-proposed-api=handoff-test.driver"],
    ...(extension ? [`--extensionDevelopmentPath=${extension}`] : []),
  ];
  const all = [...DEBUGGABLE_CHROMIUM, ...profileArguments(profile), ...args, ...own, workspace ?? "--new-window"];
  const desktop = await startUntil(DEVTOOLS_READY, editor.path, all, variables);
  started.push(desktop);
  return desktop.found;
}
