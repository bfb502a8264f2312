import { dirname } from "node:path";
import { HandoffError, orNothing } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import { listVersionsOf, withProjectLock } from "../../project/archive";
import { findProjectRoot } from "../../project/root";
import { redact } from "../../secrets/redact";
import type { Ports } from "../ports";
import { readHandoffFile, writeHandoff } from "../../handoff/store";

/** Older versions are listed without being opened. */
const DESCRIBED_VERSIONS = 50;

export interface Version {
  /** The copy in the archive. */
  readonly path: string;
  /** ISO time. */
  readonly replacedAt: string;
  /** The session that wrote it. */
  readonly session?: string;
  readonly summary: string;
}

/** What a handoff was before each save or restore that replaced it, newest first. */
export async function listVersions(
  ports: Pick<Ports, "files" | "environment">,
  { handoffPath }: { readonly handoffPath: string },
): Promise<Version[]> {
  const root = await findProjectRoot(ports, dirname(handoffPath));
  const versions: Version[] = [];
  for (const { path, replacedAt } of await listVersionsOf(ports, root, handoffPath)) {
    const isDescribed = versions.length < DESCRIBED_VERSIONS;
    const file = isDescribed ? await orNothing(readHandoffFile(ports, root, path), "uncertain-encoding") : undefined;
    versions.push({
      path,
      replacedAt,
      session: file?.handoff.header.session,
      summary: redact(file?.handoff.summary ?? ""),
    });
  }
  return versions;
}

export interface RestoreInput {
  readonly handoffPath: string;
  readonly versionPath: string;
}

/** Puts an earlier version back, byte for byte. Returns the archived copy of what it replaced, which undoes it. */
export async function restoreVersion(
  ports: Pick<Ports, "files" | "environment" | "now">,
  { handoffPath, versionPath }: RestoreInput,
): Promise<{ readonly archivedPath?: string }> {
  const root = await findProjectRoot(ports, dirname(handoffPath));
  return withProjectLock(ports, root, async () => {
    const isVersion = (await listVersionsOf(ports, root, handoffPath)).some(({ path }) => samePath(path, versionPath));
    const bytes = isVersion ? await ports.files.readBytes(versionPath) : undefined;
    if (!bytes) throw new HandoffError({ code: "not-found", path: versionPath });
    return { archivedPath: await writeHandoff(ports, root, handoffPath, bytes) };
  });
}
