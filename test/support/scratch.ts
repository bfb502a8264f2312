import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const REPOSITORY = join(import.meta.dirname, "..", "..");
export const FIXTURES = join(REPOSITORY, "test", "fixtures");

/** The captured Claude Code sessions, by what each is good for. */
export const CLAUDE_SESSIONS = {
  prompts: "11111111-1111-4111-8111-111111111111",
  decisions: "22222222-2222-4222-8222-222222222222",
  rewound: "33333333-3333-4333-8333-333333333333",
  sdk: "55555555-5555-4555-8555-555555555555",
  cleared: "6389596f-e948-48eb-86ab-c7eabadef4c8",
};

const CAPTURED_PROJECT = "/home/dev/shop";
const AGENT_FOLDERS = { "claude-code": ".claude", codex: ".codex", gemini: ".gemini", copilot: ".copilot" };

/** A whole environment whose home, state and temp folders lie in `folder`. */
export function scratchVariables(folder) {
  const home = join(folder, "home");
  const temp = join(folder, "tmp");
  mkdirSync(home, { recursive: true });
  mkdirSync(temp, { recursive: true });
  return {
    PATH: process.env.PATH,
    ...(process.platform === "win32" && { SystemRoot: process.env.SystemRoot, APPDATA: join(home, "AppData") }),
    HOME: home,
    USERPROFILE: home,
    TMPDIR: temp,
    HANDOFF_HOME: join(folder, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
  };
}

/** Writes files, given as `{ "relative/path": content }`, under a folder. */
export function writeTree(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A scratch machine: a home, a state folder and an empty `project`. The test setup removes it. */
export function createScratch(parent = tmpdir()) {
  const folder = realpathSync(mkdtempSync(join(parent, "scratch-")));
  const variables = scratchVariables(folder);
  const project = join(folder, "shop");
  mkdirSync(project);

  const git = (args, cwd = project) =>
    execFileSync("git", args, { cwd, env: variables, encoding: "utf8", stdio: "pipe" }).trim();
  writeTree(variables.HOME, {
    ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n",
  });

  return {
    folder,
    home: variables.HOME,
    project,
    variables,
    git,
    write: (files) => writeTree(project, files),
    read: (name) => readFileSync(join(project, name), "utf8"),

    /** Writes the files and commits everything, making the repository if need be. Returns the commit. */
    commit(files, message = "Change files", cwd = project) {
      writeTree(cwd, files);
      git(["init", "-q"], cwd);
      git(["add", "-A"], cwd);
      git(["commit", "-q", "--allow-empty", "-m", message], cwd);
      return git(["rev-parse", "HEAD"], cwd);
    },

    /** Puts an agent's captured sessions in the scratch home, as if they had run in `cwd`. Returns the transcripts. */
    addSessions: (agent, cwd = project) => copySessions(agent, join(variables.HOME, AGENT_FOLDERS[agent]), cwd),
  };
}

function copySessions(agent, target, cwd) {
  const source = join(FIXTURES, "agents", agent);
  const transcripts = [];
  for (const entry of readdirSync(source, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const from = join(entry.parentPath, entry.name);
    const name = from.slice(source.length).replace("-home-dev-shop", cwd.replace(/[^a-z0-9]/gi, "-"));
    if (name.endsWith(".png")) {
      cpSync(from, join(target, name));
      continue;
    }
    const spelling = /\.jsonl?$/.test(name) ? JSON.stringify(cwd).slice(1, -1) : cwd;
    writeTree(target, { [name]: readFileSync(from, "utf8").replaceAll(CAPTURED_PROJECT, spelling) });
    if (name.endsWith(".jsonl")) transcripts.push(join(target, name));
  }
  return transcripts.sort();
}
