// What the user pinned and retired, in `.claude/ata/rules.json`. Entries are only ever added, so it is the history too.
import { join } from "node:path";
import * as z from "zod/mini";
import { replaceIds } from "../../handoff/citations";
import { wordsOf } from "../../markdown/words";
import type { System } from "../../platform/environment";
import { HandoffError } from "../../platform/errors";
import { conform, parseEditedJson } from "../../platform/json";
import { prepareAta } from "../../project/archive";
import { ataFolder } from "../../project/paths";

const FORMAT_VERSION = 1;

const changeSchema = z.object({
  action: z.enum(["pin", "retire"]),
  text: z.string(),
  /** Where the user said it. */
  ref: z.nullable(z.string()),
  /** Null for the whole project. */
  module: z.nullable(z.string()),
  at: z.string(),
});
const ledgerSchema = z.object({ format_version: z.number(), changes: z.array(changeSchema) });

export type RuleChange = Readonly<z.output<typeof changeSchema>>;
type FilePorts = Pick<System, "files">;

export const rulesPath = (root: string): string => join(ataFolder(root), "rules.json");

/** The same for one rule however it is cited, quoted or marked up. */
export function ruleKey(text: string): string {
  return wordsOf(replaceIds(text, () => "").replace(/^\s*\d{1,4}[.)] /, ""));
}

/** Oldest first. Throws for a file that cannot be read, so that it is never overwritten. */
export async function readRuleChanges({ files }: FilePorts, root: string): Promise<RuleChange[]> {
  const path = rulesPath(root);
  const text = (await files.contains(root, path)) ? await files.readText(path) : undefined;
  if (text === undefined) return [];
  const json = parseEditedJson(text);
  const ledger = "reason" in json ? json : conform(ledgerSchema, json.value);
  if ("reason" in ledger) throw new HandoffError({ code: "unreadable", path, reason: ledger.reason });
  const { format_version: version, changes } = ledger.value;
  if (version > FORMAT_VERSION) throw new HandoffError({ code: "newer-format", path, version });
  return changes;
}

/** Call with the project's lock held. */
export async function addRuleChange(ports: FilePorts, root: string, change: RuleChange): Promise<void> {
  const ledger = { format_version: FORMAT_VERSION, changes: [...(await readRuleChanges(ports, root)), change] };
  await prepareAta(ports, root);
  await ports.files.write(rulesPath(root), `${JSON.stringify(ledger, null, 2)}\n`, { within: ataFolder(root) });
}

/** The rules whose last change was this action. */
export function lastChanges(changes: readonly RuleChange[], action: RuleChange["action"]): RuleChange[] {
  return [...new Map(changes.map((change) => [ruleKey(change.text), change])).values()].filter(
    (last) => last.action === action,
  );
}

/** The pinned rules that hold for a module's handoff, as Markdown entries, without those that its text already has. */
export function pinnedEntries(changes: readonly RuleChange[], module: string | undefined, written: string): string[] {
  const known = ruleKey(written);
  return lastChanges(changes, "pin")
    .filter((rule) => (rule.module === null || rule.module === module) && !known.includes(ruleKey(rule.text)))
    .map(({ text, ref }) => `- ${text.replaceAll("\n", "\n  ")}${ref ? ` [${ref}]` : ""}`);
}
