// Handoffs are found by name alone, so that a search opens no file.

const KEYWORDS = "hand[-_ ]?(?:off|over)s?|引き?継ぎ|交接|인수인계";
const HAS_KEYWORD = new RegExp(KEYWORDS);
/** `handoffs` and `session-handoff` are folders of handoffs; `handoff-ui` is more likely code. */
const ENDS_IN_KEYWORD = new RegExp(`(?:${KEYWORDS})$`);
/** How far below such a folder Markdown still counts, as in `handoffs/archive/2026/x.md`. */
const FOLDER_REACH = 3;

const DEPENDENCY_FOLDERS = new Set(
  `.git .hg .svn node_modules bower_components jspm_packages .pnpm-store .yarn .npm vendor third_party pods .venv venv
   site-packages __pycache__ .tox .gradle .m2 .cargo .rustup .terraform .next .nuxt .turbo .cache .vscode-test`.split(
    /\s+/,
  ),
);
/** These say how to write a handoff. */
const INSTRUCTION_FOLDERS = new Set(["commands", "skills", "templates", "template", "_templates", ".templates"]);
/** So do these, directly inside an agent's own folder such as `.claude` or `.github`. */
const AGENT_INSTRUCTION_FOLDERS = new Set(["agents", "command", "prompts", "rules", "workflows", "plugins"]);
const OWN_FOLDERS = new Set(["ata", "batons", "briefings", "plans"]);

const TEMPLATE_NAME = new RegExp(
  `(?:^|[-_. ])(?:template|tmpl)$|(?:template|example|sample)[-_. ](?:${KEYWORDS})|(?:${KEYWORDS})[-_. ]?(?:template|example|sample)s?$|\\.(?:prompt|instructions|agent|chatmode)$`,
);
const FOLDER_FURNITURE = new Set([
  "readme",
  "index",
  "changelog",
  "license",
  "contributing",
  "skill",
  "agents",
  "claude",
]);
const ARCHIVE_WORD = /^(?:archived?|archives|backups?|bak|old|orig|history|previous|superseded|obsolete|deprecated)$/;

function segmentsOf(path: string): string[] {
  return path.normalize("NFC").toLowerCase().split(/[\\/]/).filter(Boolean);
}

/** Whether a search may leave out a folder, given its name and its parent's. */
export function holdsNoHandoffs(name: string, parent: string): boolean {
  const folder = name.toLowerCase();
  if (DEPENDENCY_FOLDERS.has(folder)) return true;
  if (parent === ".claude" && OWN_FOLDERS.has(folder)) return true;
  return parent.startsWith(".") && AGENT_INSTRUCTION_FOLDERS.has(folder);
}

/**
 * Whether a file is a handoff by its name. Give the path from the workspace folder or project root,
 * because what the folders above are called says nothing. Of an absolute path, only the end is judged.
 */
export function isHandoffPath(path: string): boolean {
  const folders = judgedSegments(path);
  const stem = /^(.*)\.(?:md|markdown)$/s.exec(folders.pop() ?? "")?.[1];
  if (stem === undefined || TEMPLATE_NAME.test(stem)) return false;
  const excluded = folders.some(
    (name, index) =>
      holdsNoHandoffs(name, folders[index - 1] ?? "") ||
      // A project that is itself called `skills` has handoffs like any other.
      (INSTRUCTION_FOLDERS.has(name) && folders[index + 1] !== ".claude"),
  );
  if (excluded) return false;
  if (HAS_KEYWORD.test(stem)) return true;
  return !FOLDER_FURNITURE.has(stem) && folders.slice(-FOLDER_REACH).some((name) => ENDS_IN_KEYWORD.test(name));
}

function judgedSegments(path: string): string[] {
  const segments = segmentsOf(path);
  if (!/^(?:[a-z]:)?[\\/]/i.test(path)) return segments;
  const agentFolder = segments.lastIndexOf(".claude");
  return segments.slice(agentFolder === -1 ? -2 : agentFolder);
}

/** Whether a path from the project root names an archived handoff or a backup. */
export function isArchivePath(path: string): boolean {
  const segments = segmentsOf(path);
  const name = segments.pop() ?? "";
  if (segments.some((folder) => ARCHIVE_WORD.test(folder.replace(/^[._]+/, "")))) return true;
  // Save names a module's handoff this way, and a module may well be called `backup`.
  if (segments.at(-1) === ".claude" && /^handoff-[^.]+\.md$/.test(name) && !/-(?:old|bak)\b|\d{4}/.test(name))
    return false;
  const words = name
    .split(/[^a-z]+/)
    .filter(Boolean)
    .slice(0, -1);
  return [words[0], words.at(-1)].some((word = "") => ARCHIVE_WORD.test(word) || word === "copy");
}

/** Whether a path from the project root is a handoff or one of the files kept beside it, and so no work on the project. */
export function isBookkeeping(path: string): boolean {
  const [top, folder = ""] = segmentsOf(path);
  return (top === ".claude" && OWN_FOLDERS.has(folder) && folder !== "plans") || isHandoffPath(path);
}
