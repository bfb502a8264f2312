// `npm start [-- DIR]`: opens an editor with the extension, on a demo that is thrown away afterwards or on DIR.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { build, fail, installDependencies, ROOT } from "./bootstrap.mjs";
import { createDemo } from "./demo.mjs";
import {
  codeServerPathFolders,
  profileArguments,
  startCodeServer,
  workbenchAddress,
  writeUserSettings,
} from "./editor/code-server.mjs";
import { commandLine } from "./editor/executables.mjs";
import { chosenEditor, hasDisplay, installedVsCode, locateEditor, requireDisplay } from "./editor/locate.mjs";

const SETTINGS = { "workbench.secondarySideBar.defaultVisibility": "hidden", "telemetry.telemetryLevel": "off" };
const FIRST_STEP = 'Press F1 there and run "Handoff: Save Handoff".';

function ownProject(argument) {
  // npm runs scripts in the checkout, and keeps the folder that the user was in.
  const project = resolve(process.env.INIT_CWD ?? ".", argument);
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) fail(`${project} is not a folder.`);
  return { project, variables: process.env };
}

function chosenPort() {
  const port = process.env.PORT || "0";
  if (!/^\d+$/.test(port) || Number(port) > 65_535) fail(`PORT is ${port}, which is not a port number.`);
  return port;
}

function openOnDesktop(editor, { project, variables, profile, args }) {
  requireDisplay();
  const all = [
    `--extensionDevelopmentPath=${ROOT}`,
    ...profileArguments(profile),
    // The launcher would return at once, and the scratch home has no keychain.
    ...(editor.launcher ? ["--wait"] : []),
    "--use-inmemory-secretstorage",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...args,
    project,
  ];
  // In VS Code's own terminal, these would send the request to the window that is already open.
  const env = Object.fromEntries(Object.entries(variables).filter(([name]) => !/^(?:VSCODE|ELECTRON)_/.test(name)));
  console.log(`Opening ${project} in VS Code. ${FIRST_STEP} Quit that VS Code to stop.`);
  const { program, words, shell } = commandLine(editor.path, all);
  process.exitCode = spawnSync(program, words, { env, shell, stdio: "inherit" }).status ?? 1;
}

async function openInBrowser(editor, { project, variables, profile, args }) {
  // A link, unlike a development path in the address, also works through a forwarded port.
  mkdirSync(join(profile, "extensions"));
  symlinkSync(ROOT, join(profile, "extensions", "handoff"), "junction");
  const password = randomBytes(9).toString("base64url");
  const PATH = codeServerPathFolders(editor.path).join(delimiter);
  const options = { profile, variables: { ...variables, PATH }, password, port: chosenPort(), args };
  const server = await startCodeServer(editor.path, options);
  const address = workbenchAddress(server.origin, { folder: project });
  console.log(`\nHandoff is running in VS Code at\n\n  ${address}\n  Password: ${password}\n`);
  console.log(`${FIRST_STEP} Press Ctrl+C here to stop.`);
  if (hasDisplay()) {
    const opener = { darwin: "open", win32: "explorer" }[process.platform] ?? "xdg-open";
    spawn(opener, [address], { stdio: "ignore", detached: true })
      .on("error", () => console.log("Open that address in a browser."))
      .unref();
  }
  await server.exited;
}

async function start(argument) {
  const own = argument && ownProject(argument);
  installDependencies();
  build();
  const editor = chosenEditor() ?? installedVsCode() ?? (await locateEditor());

  const folder = realpathSync(mkdtempSync(join(tmpdir(), "handoff-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

  const profile = join(folder, "editor");
  writeUserSettings(profile, { ...SETTINGS, "workbench.startupEditor": own ? "none" : "readme" });
  const plan = { ...(own || (await createDemo(folder))), profile, args: own ? [] : ["--disable-workspace-trust"] };
  await (editor.kind === "server" ? openInBrowser : openOnDesktop)(editor, plan);
}

await start(process.argv[2]).catch((error) => fail(error.message));
