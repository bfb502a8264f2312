import { HandoffError, reasonOf, systemCode } from "./errors";

export function isAbsent(error: unknown): boolean {
  const code = systemCode(error);
  return code === "ENOENT" || code === "ENOTDIR";
}

export function readFailure(path: string, cause: unknown): HandoffError {
  if (cause instanceof HandoffError) return cause;
  if (isAbsent(cause)) return new HandoffError({ code: "not-found", path }, { cause });
  if (systemCode(cause) === "EISDIR") return new HandoffError({ code: "not-a-file", path }, { cause });
  return new HandoffError({ code: "unreadable", path, reason: systemCode(cause) ?? reasonOf(cause) }, { cause });
}

export function writeFailure(path: string, cause: unknown): HandoffError {
  if (cause instanceof HandoffError) return cause;
  const code = systemCode(cause);
  if (code === "ENOSPC" || code === "EDQUOT") return new HandoffError({ code: "disk-full", path }, { cause });
  if (code === "EACCES" || code === "EPERM" || code === "EROFS")
    return new HandoffError({ code: "read-only", path }, { cause });
  return new HandoffError({ code: "unwritable", path, reason: code ?? reasonOf(cause) }, { cause });
}
