import { spawn, spawnSync } from "node:child_process";
import { constants } from "node:os";

const START_LIMIT_MS = 180_000;

/** A signal would end this process without an `exit` event, and the programs are in process groups of their own. */
const exitOnSignal = (signal) => process.exit(128 + constants.signals[signal]);

/**
 * Starts a program and waits until its output matches `ready`.
 * Resolves to the first group of that match, and a `stop` that ends the program with all its children.
 */
export function startUntil(ready, program, args, env) {
  const child = spawn(program, args, {
    env,
    detached: process.platform !== "win32",
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  const kill = () => killTree(child.pid, "SIGKILL");
  // First, so that nothing still writes to the folders that other listeners remove.
  process.prependListener("exit", kill);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.off(signal, exitOnSignal).on(signal, exitOnSignal);
  const stop = async (signal = "SIGKILL") => {
    process.off("exit", kill);
    killTree(child.pid, signal);
    await exited;
  };

  return new Promise((resolve, reject) => {
    let output = "";
    const fail = (cause) => reject(new Error(`${program} ${cause}.\n${output}`));
    const timer = setTimeout(() => {
      fail("did not start in time");
      kill();
    }, START_LIMIT_MS);
    const read = (text) => {
      output = (output + text).slice(-8000);
      const match = ready.exec(output);
      if (!match) return;
      clearTimeout(timer);
      resolve({ found: match[1], exited, stop });
    };
    child.stdout.setEncoding("utf8").on("data", read);
    child.stderr.setEncoding("utf8").on("data", read);
    void exited.then((status) => {
      clearTimeout(timer);
      fail(`ended early (${status})`);
    });
  });
}

function killTree(pid, signal) {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH" && error.code !== "EPERM") throw error;
  }
}
