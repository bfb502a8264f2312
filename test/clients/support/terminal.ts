import { spawn } from "node:child_process";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { CLI } from "../../support/cli";

/** Runs `handoff` in a pseudo-terminal, as a client's interface needs one. Closing it hangs up on all that runs there. */
export function startInTerminal(machine, ...args) {
  const command = `stty rows 40 cols 140; exec "${process.execPath}" "${CLI}" ${args.join(" ")}`;
  const words = process.platform === "linux" ? ["-qc", command, "/dev/null"] : ["-q", "/dev/null", "sh", "-c", command];
  const env = { ...machine.variables, TERM: "xterm-256color", SHELL: "/bin/sh" };
  const child = spawn("script", words, { cwd: machine.project, env });
  const ended = once(child, "exit");
  let printed = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (printed += text));
  const close = () => (child.kill("SIGKILL"), ended);
  onTestFinished(close);
  return { screen: () => stripVTControlCharacters(printed), type: (text) => child.stdin.write(text), close };
}
