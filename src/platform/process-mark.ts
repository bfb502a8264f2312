import { createHash, randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { systemCode } from "./errors";

const MARK = /^([0-9a-f]{8})-(\d{1,10})-[0-9a-f]{8}$/;

function machine(): string {
  return createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
}

/** A unique name for a lock or temporary file, from which another process can tell whether its maker still runs. */
export function newMark(): string {
  return `${machine()}-${process.pid}-${randomBytes(4).toString("hex")}`;
}

/** True only when the process that made the mark is known to have ended. One on another machine never is. */
export function makerHasEnded(mark: string): boolean {
  const [, madeOn, pid] = MARK.exec(mark) ?? [];
  return madeOn === machine() && !isRunning(Number(pid));
}

/** Signal 0 sends nothing, and only asks whether the process exists. Another user's gives EPERM. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
