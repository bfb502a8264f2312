import { join, resolve } from "node:path";
import { findPaths } from "../../handoff/cited-paths";
import type { Handoff } from "../../handoff/handoff";
import { itemText, type LogItem } from "../../log/item";
import { logItemOf } from "../../log/stored-log";
import { parseMarkdown } from "../../markdown/document";
import { HandoffError, orNothing } from "../../platform/errors";
import { portableRelative } from "../../platform/paths";
import { oneLine, slug } from "../../platform/text";
import { zonedTime } from "../../platform/time";
import type { Work } from "../../platform/work";
import { isHandoffPath } from "../../project/handoff-names";
import { briefsFolder, handoffPathFor } from "../../project/paths";
import { readPlans } from "../../project/plans/read-plans";
import { readSettings } from "../../project/settings";
import { cleanText } from "../../secrets/clean-text";
import { goalFromCommand } from "../draft/header";
import { type ExtractPorts, type OpenSession, prepareExtract, withOpenSession } from "../extract/extract";
import { bareId } from "../extract/log-items";
import { type Publication, publish } from "../extract/publish";
import { readHandoffFile, writeHandoff } from "../../handoff/store";
import { announce, headerOf } from "../save/announce";
import { namedModule, type SaveInput, umbrellaQuestion } from "../save/destination";
import { readSource } from "../save/lineage";
import { readLastSave } from "../save/last-save";
import type { SaveResult } from "../save/save-prd";
import type { SessionChoice } from "../scope/choose-session";
import { draftBrief } from "./draft-brief";

const LONGEST_SLUG = 48;
const MOST_FILES = 30;

export interface BriefInput extends SaveInput {
  /** The LOG ids that the side task needs to know of. They alone are gated. */
  readonly picked?: readonly string[];
  /** The main handoff. By default, the one that a save of the session goes to. */
  readonly parentPath?: string;
}

/** Writes a brief for a side task, as a new file beside the main handoff, which it leaves alone. */
export function saveBrief(ports: ExtractPorts, input: BriefInput, work?: Work): Promise<SaveResult> {
  return withOpenSession(ports, input, work, async (open) => {
    const goal = cleanText(input.goal ?? goalFromCommand(open.log.items, "brief") ?? "").trim();
    if (!goal) throw new HandoffError({ code: "goal-missing" });
    const picked = pickItems(open.log.items, input.picked ?? []);
    const question = await umbrellaQuestion(ports, open, input);
    if (question) return { kind: "question", question };

    const publication = await prepareExtract(ports, open);
    const handoff = await compose(ports, open, publication, { ...input, goal, items: picked });
    // Publishing more than the brief needs would turn the main handoff's gate red.
    const notices = isPublished(open, picked) ? [] : await publish(ports, publication);
    const path = await freePath(ports, open.root, goal);
    await writeHandoff(ports, open.root, path, handoff.text);
    const saved = await announce(ports, open, { publication, path, handoff, notices });
    return { ...saved, gate_items: picked.map(({ id }) => id) };
  });
}

/** The items that are worth offering for a brief: the user's words and the plans, under the ids that a save would give. */
export function listPickable(ports: ExtractPorts, choice: SessionChoice, work?: Work): Promise<LogItem[]> {
  return withOpenSession(ports, choice, work, ({ log }) =>
    Promise.resolve(log.items.filter(({ gate, type }) => gate || type === "plan" || type === "diagram").map(logItemOf)),
  );
}

function pickItems(items: readonly LogItem[], ids: readonly string[]): LogItem[] {
  const wanted = new Set(ids.map(bareId));
  const picked = items.filter(({ id }) => wanted.has(id));
  for (const { id } of picked) wanted.delete(id);
  if (wanted.size > 0) throw new HandoffError({ code: "unknown-items", ids: [...wanted] });
  return picked;
}

function isPublished({ log, root }: OpenSession, picked: readonly LogItem[]): boolean {
  const record = log.records.find((candidate) => candidate.root === root);
  const listed = new Set(record?.ids);
  return record?.manifest !== undefined && !record.edited && picked.every(({ id }) => listed.has(id));
}

async function compose(
  ports: ExtractPorts,
  open: OpenSession,
  publication: Publication,
  input: BriefInput & { readonly goal: string; readonly items: readonly LogItem[] },
): Promise<Handoff> {
  const { root, session } = open;
  const { goal, items: picked } = input;
  const parentPath = await mainHandoffPath(ports, open, input);
  const file = await readHandoffFile(ports, root, parentPath);
  const parent = file && (await readSource(ports, root, file, session.id));
  const plans = (await readPlans(ports, root)).plans.filter(({ status }) => status === "active");
  const artefacts = [...(file ? [parentPath] : []), publication.logPath, ...plans.map(({ path }) => path)];
  return draftBrief({
    language: input.language ?? (await readSettings(ports, root)).language ?? file?.handoff.language ?? "en",
    header: {
      ...headerOf(ports, publication, goal),
      parent: portableRelative(root, parentPath),
      picked: picked.map(({ id }) => id),
    },
    goal,
    picked,
    files: await filesNamed(ports, open, [goal, ...picked.map(itemText)]),
    artefacts: artefacts.map((path) => portableRelative(root, path)),
    parent,
  });
}

async function mainHandoffPath(ports: ExtractPorts, open: OpenSession, input: BriefInput): Promise<string> {
  if (input.parentPath !== undefined) return resolve(input.cwd, input.parentPath);
  if (input.module !== undefined) return handoffPathFor(open.root, namedModule(open, input.module));
  const last = await readLastSave(ports, open);
  return last?.root === open.root ? handoffPathFor(open.root, last.module) : open.scope.handoff_path;
}

/** The files of the project that the texts name. */
async function filesNamed({ files }: ExtractPorts, { root }: OpenSession, texts: readonly string[]): Promise<string[]> {
  // On one line behind a word, so that no text is read as nested blocks.
  const written = texts.flatMap((text) => findPaths(parseMarkdown(`in ${oneLine(text)}`)).map(({ path }) => path));
  const found: string[] = [];
  for (const path of [...new Set(written.map((name) => resolve(root, name.replace(/^@/, ""))))].slice(0, MOST_FILES)) {
    const exists = (await files.contains(root, path)) && (await orNothing(files.stat(path)));
    if (exists && path !== root) found.push(portableRelative(root, path));
  }
  return found;
}

/** `<date>-<slug>.md`, with a number when that name is taken. */
async function freePath({ files, now }: ExtractPorts, root: string, goal: string): Promise<string> {
  const words = Array.from(slug(goal)).slice(0, LONGEST_SLUG).join("").replace(/-$/, "");
  // The search for handoffs passes over a name that ends in "template".
  const isFound = words !== "" && isHandoffPath(`handoffs/${words}.md`);
  const stem = join(briefsFolder(root), `${zonedTime(now()).date}-${isFound ? words : "brief"}`);
  for (let number = 1; ; number++) {
    const path = number === 1 ? `${stem}.md` : `${stem}-${number}.md`;
    if (!(await files.stat(path))) return path;
  }
}
