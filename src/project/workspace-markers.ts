import { parseEditedJson } from "../platform/json";

/** A file that can make its folder the top of a monorepo. */
export interface WorkspaceMarker {
  readonly file: string;
  /** Whether the file declares a workspace. A cheap test, so that no parser is loaded for an ordinary project. */
  readonly marks: (text: string) => boolean;
  /** The member folders as globs, `!` first for those left out. May throw on a broken file. */
  readonly members: (text: string) => string[] | Promise<string[]>;
}

const always = (): boolean => true;
const none = (): string[] => [];

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string, unknown> | null | undefined)?.[key], value);
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((entry) => typeof entry === "string") : [];
}

function json(text: string, key: string): unknown {
  return at(parseEditedJson(text), "value", key);
}

function lines(text: string): string[] {
  return text.split("\n").map((line) => (line.split("//")[0] ?? "").trim());
}

function hasTable(text: string, table: string): boolean {
  return lines(text).some((line) => line.startsWith(`[${table}]`) || line.startsWith(`[${table}.`));
}

function tomlMarker(file: string, table: string): WorkspaceMarker {
  return {
    file,
    marks: (text) => hasTable(text, table),
    async members(text) {
      const workspace = at((await import("smol-toml")).parse(text), ...table.split("."));
      return [...strings(at(workspace, "members")), ...strings(at(workspace, "exclude")).map((glob) => `!${glob}`)];
    },
  };
}

function goMembers(text: string): string[] {
  let inBlock = false;
  return lines(text).flatMap((line) => {
    const isUse = /^use\b/.test(line);
    const listed =
      inBlock || isUse
        ? line
            .slice(isUse ? "use".length : 0)
            .replace(/["()]/g, "")
            .trim()
        : "";
    inBlock = (inBlock || (isUse && line.includes("("))) && !line.includes(")");
    return listed ? [listed] : [];
  });
}

function mavenMembers(text: string): string[] {
  const uncommented = text.split("<!--").map((piece, index) => (index ? piece.slice(piece.indexOf("-->")) : piece));
  return [...uncommented.join("").matchAll(/<module>([^<]*)<\/module>/g)].map(([, name = ""]) => name.trim());
}

function gradleMembers(text: string): string[] {
  let continued = false;
  return lines(text).flatMap((line) => {
    const listing = continued || /^include\b/.test(line);
    continued = listing && /[,(]$/.test(line);
    const names = listing ? line.split(/["']/).filter((_, index) => index % 2 === 1) : [];
    return names.map((name) => name.split(":").filter(Boolean).join("/"));
  });
}

function listMarker(file: string, members: (text: string) => string[]): WorkspaceMarker {
  return { file, marks: (text) => members(text).length > 0, members };
}

export const WORKSPACE_MARKERS: readonly WorkspaceMarker[] = [
  {
    file: "pnpm-workspace.yaml",
    marks: always,
    members: async (text) => strings(at((await import("yaml")).parse(text, { logLevel: "error" }), "packages")),
  },
  {
    file: "package.json",
    marks: (text) => text.includes('"workspaces"') && Boolean(json(text, "workspaces")),
    members: (text) => [...strings(json(text, "workspaces")), ...strings(at(json(text, "workspaces"), "packages"))],
  },
  { file: "turbo.json", marks: always, members: none },
  { file: "nx.json", marks: always, members: none },
  { file: "lerna.json", marks: always, members: (text) => strings(json(text, "packages")) },
  { file: "go.work", marks: always, members: goMembers },
  tomlMarker("Cargo.toml", "workspace"),
  tomlMarker("pyproject.toml", "tool.uv.workspace"),
  listMarker("pom.xml", mavenMembers),
  listMarker("settings.gradle", gradleMembers),
  listMarker("settings.gradle.kts", gradleMembers),
];
