import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

const RECORDED_PROJECT = "/sample/shop";
const SESSION_ID = "7c1f4b2e-5d3a-4e86-9b07-a41d6c08f3e5";
const TIMESTAMP = /(?<="timestamp":")[^"]{24}/g;
const IDLE_MS = 4 * 60_000;

export interface SampleInput {
  /** The `media/sample` folder. */
  readonly source: string;
  /** Where the project is created. */
  readonly project: string;
  /** Stands in for Claude Code's own folder. */
  readonly agentFolder: string;
  readonly runGit: boolean;
}

/** Lays out the sample project and a session that worked in it until a moment ago. Returns the transcript's path. */
export async function installSample({ source, project, agentFolder, runGit }: SampleInput): Promise<string> {
  await fs.cp(join(source, "shop"), project, { recursive: true });
  // Even with no git, this keeps a repository further up from being taken for the sample's project.
  await fs.mkdir(join(project, ".git"), { recursive: true });
  // The sample works without git, only with less to report.
  if (runGit) await commitAll(project).catch(() => undefined);

  const recorded = await fs.readFile(join(source, "session.jsonl"), "utf8");
  const shiftMs = Date.now() - IDLE_MS - Date.parse(recorded.match(TIMESTAMP)?.at(-1) ?? "");
  const session = recorded
    .replace(TIMESTAMP, (time) => new Date(Date.parse(time) + shiftMs).toISOString())
    .replaceAll(RECORDED_PROJECT, () => JSON.stringify(project).slice(1, -1));

  const folder = join(agentFolder, "projects", project.replace(/[^a-z0-9]/gi, "-"));
  const transcript = join(folder, `${SESSION_ID}.jsonl`);
  await fs.mkdir(folder, { recursive: true });
  await fs.writeFile(transcript, session);
  return transcript;
}

async function commitAll(cwd: string): Promise<void> {
  const git = (...args: string[]): Promise<unknown> => promisify(execFile)("git", args, { cwd });
  const author = ["-c", "user.name=Sample", "-c", "user.email=sample@example.invalid", "-c", "commit.gpgsign=false"];
  await git("init", "-q", "-b", "discount-codes");
  await git("add", "-A");
  await git(...author, "commit", "-q", "--no-verify", "-m", "Apply discount codes before tax");
}
