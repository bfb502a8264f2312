import { join } from "node:path";
import { asObject, asString } from "../../platform/fields";
import { parseEditedJson } from "../../platform/json";
import { ancestors } from "../../platform/paths";
import type { Disk } from "../../sessions/disk";
import type { Machine } from "../../sessions/source";
import { builtInTemplate, markdownTemplate, markdownTemplates } from "../../sessions/words/template-files";
import type { Template } from "../../sessions/words/templates";

export const NAME = "OpenCode";

/** OpenCode uses the XDG folders on every system. */
export const dataFolders = ({ home, variables }: Machine): string[] => [
  variables.XDG_DATA_HOME || join(home, ".local", "share"),
];

export const configFolder = ({ home, variables }: Machine): string =>
  join(variables.XDG_CONFIG_HOME || join(home, ".config"), "opencode");

/** Commands and skills are stored expanded, with no mark, so they are known only by the files that define them. */
export function templatesFor(machine: Machine, disk: Disk, cwd: string): Template[] {
  const projects = cwd ? ancestors(cwd) : [];
  const own = [configFolder(machine), ...projects.map((folder) => join(folder, ".opencode"))];
  const shared = [machine.home, ...projects].flatMap((folder) =>
    [".claude", ".agents"].map((name) => join(folder, name, "skills")),
  );
  const folders = own.flatMap((folder) => ["command", "commands", "skill", "skills"].map((name) => join(folder, name)));
  const configured = [...own, ...projects]
    .flatMap((folder) =>
      ["opencode.json", "opencode.jsonc"].map((name) => parseEditedJson(disk.text(join(folder, name)) ?? "")),
    )
    .flatMap((json) => ("value" in json ? Object.entries(asObject(asObject(json.value).command)) : []))
    .map(([name, command]) => markdownTemplate(name, asString(asObject(command).template) ?? ""));
  return [
    builtInTemplate("init", "Please analyze this codebase and create an AGENTS.md file"),
    builtInTemplate("init", "Create or update `AGENTS.md` for this repository"),
    ...markdownTemplates(disk, [...folders, ...shared]),
    ...configured,
  ];
}
