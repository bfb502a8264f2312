import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createScratch, REPOSITORY, writeTree } from "../scratch";

export const HOME = String.raw`C:\Users\José Silva`;
export const NODE = String.raw`C:\Program Files\nodejs\node.exe`;
export const CLI = String.raw`${HOME}\package\dist\cli.js`;

/** Runs a command in PowerShell, which here cannot start a Windows program, and so reports the one that it would. */
const REPORT_CALL = `$ExecutionContext.InvokeCommand.CommandNotFoundAction = {
  param($name, $lookup)
  $program = $name -replace '^get-'
  $lookup.CommandScriptBlock = { ConvertTo-Json -Compress -InputObject (@($program) + $args) }.GetNewClosure()
};`;

/** A scratch Wine machine with Node and the built package, for a user whose name has a space and an accent. */
export function createWindows({ wine, node, powershell }) {
  const scratch = createScratch();
  const prefix = join(scratch.folder, "wine");
  const outer = { ...scratch.variables, WINEPREFIX: prefix, WINEDEBUG: "-all", LANG: "C.UTF-8" };
  const inWine = (...args) => spawnSync(wine, args, { env: outer, stdio: "ignore", timeout: 240_000 });
  inWine("wineboot", "-i");
  inWine("winecfg", "-v", "win10");

  /** Where a path on drive C lies on this machine. Wine spells the folder of users in lower case. */
  const local = (path) =>
    join(
      prefix,
      "drive_c",
      ...path
        .slice(3)
        .replace(/^Users/, "users")
        .split(/[\\/]/),
    );
  mkdirSync(dirname(local(NODE)), { recursive: true });
  cpSync(node, local(NODE));
  for (const name of ["dist", "l10n"])
    cpSync(join(REPOSITORY, name), join(local(HOME), "package", name), { recursive: true });

  const variables = {
    Path: String.raw`C:\Windows\System32;C:\Program Files\nodejs`,
    PATHEXT: ".COM;.EXE;.BAT;.CMD",
    SystemRoot: String.raw`C:\Windows`,
    USERPROFILE: HOME,
    APPDATA: String.raw`${HOME}\AppData\Roaming`,
    LOCALAPPDATA: String.raw`${HOME}\AppData\Local`,
    TEMP: String.raw`C:\Windows\Temp`,
    LANG: "C.UTF-8",
  };
  let jobs = 0;

  /** Input ends once `replies` lines are printed. `hold` keeps a file open in another process for a while. */
  function run(program, args, { cwd = HOME, input = "", replies = 0, hold, verbatim = false } = {}) {
    const job = join(scratch.folder, `job-${++jobs}.json`);
    const options = { cwd, env: variables, windowsVerbatimArguments: verbatim };
    writeFileSync(job, JSON.stringify({ program, args, options, input, replies, hold }));
    inWine(NODE, `Z:${join(import.meta.dirname, "run-job.cjs")}`, `Z:${job}`);
    const result = JSON.parse(readFileSync(`${job}.out`, "utf8"));
    return { ...result, json: () => JSON.parse(result.stdout) };
  }

  return {
    scratch,
    local,
    run,
    read: (path) => readFileSync(local(path), "utf8"),
    write: (folder, files) => writeTree(local(folder), files),
    handoff: (args, options) => run(NODE, [CLI, ...args], options),

    /** PowerShell reads the command, and the batch file that it calls runs as Windows would run it. */
    inPowerShell(command, options) {
      const env = { ...outer, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
      const printed = execFileSync(powershell, ["-NoProfile", "-Command", REPORT_CALL + command], {
        env,
        stdio: "pipe",
      });
      const [batch, ...args] = JSON.parse(printed);
      const line = `""${batch.replaceAll("/", "\\")}" ${args.join(" ")}"`;
      return run("cmd.exe", ["/d", "/s", "/c", line], { ...options, verbatim: true });
    },

    stop: () => inWine("wineboot", "--kill"),
  };
}
