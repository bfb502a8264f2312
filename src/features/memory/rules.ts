import { replaceIds } from "../../handoff/citations";
import { removeEntries } from "../../handoff/edits/sections";
import { finishEdits } from "../../handoff/edits/splice";
import { readStatedTime } from "../../handoff/saved-state";
import { type HandoffFile, readHandoffFile, writeHandoff } from "../../handoff/store";
import { saidText } from "../../log/item";
import { citingPrefix, readInheritedItems } from "../../log/log-store";
import type { Block } from "../../markdown/blocks";
import { spansIn, textOf } from "../../markdown/spans";
import { HandoffError, orNothing } from "../../platform/errors";
import { samePath } from "../../platform/paths";
import { applyEdits, withLf } from "../../platform/text";
import type { Work } from "../../platform/work";
import { withProjectLock } from "../../project/archive";
import { findProjectRoot } from "../../project/root";
import { cleanText } from "../../secrets/clean-text";
import { writtenEntries } from "../draft/excerpt";
import { listHandoffs, type ListPorts } from "../list/list";
import type { MemoryPorts } from "./corpus";
import { addRuleChange, lastChanges, readRuleChanges, type RuleChange, ruleKey } from "./rule-ledger";
import { isUsers } from "./shard";
import { showTurn } from "./show";
import { type SuggestedRule, suggestRules } from "./suggest-rules";

const LONGEST_RULE = 2000;
const REF = /^\[?[a-z]\d{1,9}@[\w-]+\]?$/;

type RulePorts = ListPorts & MemoryPorts;

export interface Rule {
  readonly text: string;
  /** Where the user said it, if that is known. */
  readonly ref: string | null;
  /** ISO time: when it was said or pinned, or else when its handoff was saved. */
  readonly since: string | null;
  /** Null for the whole project. */
  readonly module: string | null;
  readonly pinned: boolean;
}

export interface ProjectRules {
  readonly rules: readonly Rule[];
  readonly suggested: readonly SuggestedRule[];
  readonly history: readonly RuleChange[];
}

/** The rules that were pinned, and then those under Standing Rules in the project's handoffs. Reads no transcript. */
export async function rulesInForce(ports: ListPorts, cwd: string): Promise<Rule[]> {
  const root = await findProjectRoot(ports, cwd);
  const changes = await readRuleChanges(ports, root);
  const pinned = lastChanges(changes, "pin").map(({ text, ref, module, at }): Rule => ({
    text,
    ref,
    since: at,
    module,
    pinned: true,
  }));
  const written: Rule[] = [];
  for (const file of await liveHandoffs(ports, root))
    for (const entry of writtenEntries(file.handoff, "standing-rules"))
      written.push(await writtenRule(ports, root, file, entry));
  const seen = new Set(["", ...lastChanges(changes, "retire").map(({ text }) => ruleKey(text))]);
  return [...pinned, ...written].filter(({ text }) => !seen.has(ruleKey(text)) && seen.add(ruleKey(text)));
}

export async function projectRules(ports: RulePorts, cwd: string, work?: Work): Promise<ProjectRules> {
  const rules = await rulesInForce(ports, cwd);
  const history = await readRuleChanges(ports, await findProjectRoot(ports, cwd));
  return { rules, suggested: await suggestRules(ports, cwd, [...rules, ...history], work), history };
}

async function liveHandoffs(ports: ListPorts, root: string): Promise<HandoffFile[]> {
  const live = (await listHandoffs(ports, { folders: [root] })).filter(
    ({ projectRoot, format, reasons }) =>
      samePath(projectRoot, root) && format !== "brief" && !reasons.some(({ code }) => code === "archived"),
  );
  const files = await Promise.all(live.map(({ path }) => orNothing(readHandoffFile(ports, root, path))));
  return files.filter((file) => file !== undefined);
}

function entryText({ handoff }: HandoffFile, entry: Block): string {
  const text = replaceIds(withLf(textOf(handoff.text, entry.kind === "item" ? entry.content : entry)), () => "");
  return cleanText(
    text
      .replace(/^[ \t]*>? ?/gm, "")
      .replace(/ (?=[.,;]$)/, "")
      .trim(),
  );
}

async function writtenRule(ports: ListPorts, root: string, file: HandoffFile, entry: Block): Promise<Rule> {
  const { header, citations } = file.handoff;
  const [cited] = spansIn(
    citations.map((citation) => ({ ...citation, ...citation.span })),
    entry,
  );
  const prefix =
    cited?.session ?? (header.session && (await citingPrefix(ports, root, header.session, header.session)));
  const ref = cited && prefix ? `${cited.id}@${prefix}` : null;
  const wanted = new Map(cited && prefix ? [[prefix, new Set([cited.id])]] : []);
  const said = (await orNothing(readInheritedItems(ports, { handoffPath: file.path, projectRoot: root }, wanted)))?.[
    ref ?? ""
  ]?.ts;
  const saved = readStatedTime(header.date);
  const since = said || (saved ? new Date(saved.from).toISOString() : null);
  return { text: entryText(file, entry), ref, since, module: header.module ?? null, pinned: false };
}

export interface RuleInput {
  readonly cwd: string;
  /** The rule's words, or the ref of the statement that has them. */
  readonly rule: string;
  /** Where the user said those words. */
  readonly ref?: string;
  readonly module?: string;
}

/** Makes a rule hold in every later briefing of the project. Throws `invalid-rule` and `unknown-ref`. */
export async function pinRule(ports: RulePorts, { cwd, rule, ref, module }: RuleInput): Promise<RuleChange> {
  const shown = REF.test(rule) ? await showTurn(ports, { cwd, ref: rule }) : undefined;
  if (shown && !isUsers(shown.item)) throw new HandoffError({ code: "invalid-rule", reason: "not-the-users" });
  const text = cleanText(shown ? saidText(shown.item) : rule).trim();
  if (!ruleKey(text) || text.length > LONGEST_RULE) throw new HandoffError({ code: "invalid-rule", reason: "length" });
  const root = await findProjectRoot(ports, cwd);
  const change: RuleChange = {
    action: "pin",
    text,
    ref: shown?.ref ?? ref ?? null,
    module: module ?? null,
    at: ports.now().toISOString(),
  };
  await withProjectLock(ports, root, () => addRuleChange(ports, root, change));
  return change;
}

/**
 * Ends the one rule in force that has these words or this ref, and takes it out of the handoffs, which are archived
 * first. A suggestion can be retired too, and is then not made again. Throws `invalid-rule`.
 */
export async function retireRule(ports: RulePorts, { cwd, rule }: RuleInput): Promise<RuleChange> {
  const root = await findProjectRoot(ports, cwd);
  const inForce = await rulesInForce(ports, cwd);
  const named = namedAmong(inForce, rule);
  const [only, second] =
    named.length > 0
      ? named
      : namedAmong(
          (await projectRules(ports, cwd)).suggested.map(({ text, refs }) => ({
            text,
            ref: refs[0] ?? null,
            module: null,
          })),
          rule,
        );
  if (!only || second) throw new HandoffError({ code: "invalid-rule", reason: only ? "several" : "unknown" });
  const change: RuleChange = {
    action: "retire",
    text: only.text,
    ref: only.ref,
    module: only.module,
    at: ports.now().toISOString(),
  };
  await withProjectLock(ports, root, async () => {
    await addRuleChange(ports, root, change);
    for (const file of await liveHandoffs(ports, root)) {
      const { handoff, path } = file;
      const entries = writtenEntries(handoff, "standing-rules").filter(
        (entry) => ruleKey(entryText(file, entry)) === ruleKey(only.text),
      );
      if (entries.length > 0)
        await writeHandoff(
          ports,
          root,
          path,
          applyEdits(handoff.text, finishEdits(handoff.text, removeEntries(handoff, entries))),
        );
    }
  });
  return change;
}

function namedAmong<Named extends Pick<Rule, "text" | "ref">>(rules: readonly Named[], given: string): Named[] {
  if (REF.test(given)) return rules.filter(({ ref }) => ref === given.replace(/[[\]]/g, ""));
  const key = ruleKey(given);
  const exact = rules.filter(({ text }) => ruleKey(text) === key);
  return exact.length > 0 ? exact : rules.filter(({ text }) => key !== "" && ruleKey(text).includes(key));
}
