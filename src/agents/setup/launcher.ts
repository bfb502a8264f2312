import { rulesFor } from "../../platform/paths";

/** The entry points in `dist` that the `handoff` command needs. */
export const BUNDLES = ["cli.js", "cli-host.js", "hooks-host.js", "hooks-work.js", "mcp-host.js"];

/** Of the names in `dist`, all that the command needs. Shared code is first, so a copy under way lacks none of it. */
export function commandFiles(names: readonly string[]): string[] {
  return [...names.filter((name) => /^shared-\w+\.js$/.test(name)), ...BUNDLES];
}

/** The script that agents call. Its path never changes, so their settings outlive every update of Handoff. */
export interface Launcher {
  /** For POSIX shells, Git Bash included. */
  readonly script: string;
  /** Only on Windows. */
  readonly batch?: string;
}

export interface ServerCommand {
  readonly command: string;
  readonly args: readonly string[];
}

export function launcherIn(stateFolder: string, platform: NodeJS.Platform): Launcher {
  const script = rulesFor(stateFolder).join(stateFolder, "launcher", "handoff");
  return platform === "win32" ? { script, batch: `${script}.cmd` } : { script };
}

/** Whether a command calls the launcher of any state folder, so that moving that folder leaves no second entry. */
export function callsLauncher(command: unknown): boolean {
  return typeof command === "string" && /[\\/]launcher[\\/]handoff(?:\.cmd)?(?:$|['" ])/.test(command);
}

function posixWord(word: string): string {
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

export function posixCall({ script, batch }: Launcher): string {
  return posixWord(batch ? script.replaceAll("\\", "/") : script);
}

/** For the agents whose shell on Windows is PowerShell. */
export function nativeCall(launcher: Launcher): string {
  return launcher.batch ? `& '${launcher.batch.replace(/['‘’]/g, "$&$&")}'` : posixCall(launcher);
}

/**
 * For an agent whose shell on Windows is Git Bash where there is one, and else PowerShell. Both run a file that
 * follows a dot, and the batch file's first line hands Bash over to the script.
 */
export function eitherShellCall(launcher: Launcher): string {
  if (!launcher.batch) return posixCall(launcher);
  const path = launcher.batch.replaceAll("\\", "/");
  if (!/['‘’]/.test(path)) return `. '${path}'`;
  // The two shells share no way to escape, so such a path can suit only one of them.
  return /[$`“”]/.test(path) ? posixCall(launcher) : `. "${path}"`;
}

export function serverCommand({ script, batch }: Launcher): ServerCommand {
  return batch ? { command: "cmd", args: ["/d", "/c", "call", batch, "mcp"] } : { command: script, args: ["mcp"] };
}

export interface LauncherTargets {
  readonly stateFolder: string;
  /** Node, or the editor, which ELECTRON_RUN_AS_NODE turns into Node. */
  readonly executable: string;
  readonly entry: string;
}

/** With no runtime left a hook still succeeds, so that an uninstalled editor never breaks an agent. */
export function launcherScript({ stateFolder, executable, entry }: LauncherTargets): string {
  return `#!/bin/sh
# Written by Handoff, which rewrites it after an update.
[ -n "$HANDOFF_HOME" ] || HANDOFF_HOME=${posixWord(stateFolder)}
runtime=${posixWord(executable)}
entry=${posixWord(entry)}
[ -x "$runtime" ] || runtime=$(command -v node)
if [ -z "$runtime" ] || [ ! -f "$entry" ]; then
  echo "Handoff cannot start. Open the editor that it is installed in, or set up the agent again." >&2
  [ "$1" = hook ] && exit 0
  exit 2
fi
ELECTRON_RUN_AS_NODE=1
export HANDOFF_HOME ELECTRON_RUN_AS_NODE
exec "$runtime" "$entry" "$@"
`;
}

/**
 * The first line is a remark to cmd.exe and a command to Bash. The variable keeps cmd.exe from running a project's own
 * `node` or `chcp`, and `<nul` keeps `chcp` from swallowing the input that is meant for Handoff.
 */
export function launcherBatch({ executable }: LauncherTargets): string {
  return String.raw`@rem () { :; }; "${"${BASH_SOURCE%.cmd}"}" "$@"; return #
@echo off
rem Written by Handoff, which rewrites it after an update.
setlocal
set "NoDefaultCurrentDirectoryInExePath=1"
chcp 65001 <nul >nul
if not defined HANDOFF_HOME set "HANDOFF_HOME=%~dp0.."
set "ELECTRON_RUN_AS_NODE=1"
set "runtime=${executable.replaceAll("%", "%%")}"
if not exist "%runtime%" set "runtime=node"
"%runtime%" "%~dp0..\runtime\dist\cli.js" %*
if "%~1"=="hook" exit /b 0
exit /b %errorlevel%
`.replaceAll("\n", "\r\n");
}
