import { join } from "node:path";
import { createPatch, OMIT_HEADERS } from "diff";
import { qualifiedId } from "../../handoff/citations";
import { isProjectPath, pathsIn } from "../../handoff/cited-files";
import { itemText, type LogItem } from "../../log/item";
import { readPublishedLog } from "../../log/log-store";
import { holds } from "../../markdown/spans";
import { HandoffError, orNothing } from "../../platform/errors";
import { portableRelative } from "../../platform/paths";
import { shorten } from "../../platform/text";
import { openItems, type Plan } from "../../project/plans/plan";
import { readPlans } from "../../project/plans/read-plans";
import { redact } from "../../secrets/redact";
import type { LoadedHandoff } from "../gate/load-handoff";
import type { Ports } from "../ports";
import { findPassage } from "./passage";
import type { Recovered } from "./report";
import { isGap, stepText } from "./step-status";
import type { Verification, VerifiedStep } from "./verify-handoff";

/** In characters. The briefing starts a session whose context is meant to be small. */
const PIECE_LIMIT = 3000;
const TOTAL_LIMIT = 24_000;
const PIECES_OF_A_KIND = 4;
const FILE_LIMIT_BYTES = 2 ** 20;
/** Past this many changed lines a diff would be cut anyway, and takes long to compute. */
const DIFF_EDITS = 2000;

const DOCUMENT = /\.(?:md|markdown|mdx|txt|rst|adoc)$/i;
const HOLDS_KEYS =
  /(?:^|\/)(?:\.env|\.npmrc|\.netrc|id_[a-z]+\d*$|credentials|secrets?\.)|\.(?:pem|key|p12|pfx|tfvars)$/i;
const MENTIONS_PLAN = /\bplano?\b|计划/i;

type RecoverPorts = Pick<Ports, "files" | "git">;

interface Sources {
  readonly ports: RecoverPorts;
  readonly loaded: LoadedHandoff;
  readonly plans: readonly Plan[];
  readonly itemsOf: (session: string | undefined) => Promise<readonly LogItem[]>;
  /** The commit that diffs start from, and the files that git knows to differ from it. */
  readonly base: string | undefined;
  readonly changed: ReadonlySet<string>;
}

/** For each step that lacks something, what it cites and points to. Redacted, bounded, and from inside the project only. */
export async function recoverSteps(
  ports: RecoverPorts,
  loaded: LoadedHandoff,
  { drift, steps }: Verification,
): Promise<Recovered[][]> {
  if (!steps.some(({ evidence }) => evidence.some(isGap))) return steps.map(() => []);
  const { projectRoot: root } = loaded;
  const { base } = drift;
  const changes = base ? await Promise.all([ports.git.uncommitted(root), ports.git.changedSince(root, base)]) : [];
  const sources: Sources = {
    ports,
    loaded,
    plans: (await orNothing(readPlans(ports, root)))?.plans ?? [],
    itemsOf: createItemReader(ports, loaded),
    base,
    changed: new Set(changes.flat().map(({ path }) => path)),
  };

  let room = TOTAL_LIMIT;
  const given = new Set<string>();
  const fits = ({ text }: Recovered): boolean => {
    if (!text || text.length > room || given.has(text.trim())) return false;
    room -= text.length;
    given.add(text.trim());
    return true;
  };
  const recovered: Recovered[][] = [];
  for (const step of steps) {
    const pieces = room > PIECE_LIMIT / 10 && step.evidence.some(isGap) ? await piecesFor(sources, step) : [];
    // Redacted before it is cut, as half a secret is no longer recognised.
    recovered.push(pieces.map((piece) => ({ ...piece, text: shorten(redact(piece.text), PIECE_LIMIT) })).filter(fits));
  }
  return recovered;
}

async function piecesFor(sources: Sources, step: VerifiedStep): Promise<Recovered[]> {
  const kinds = await Promise.all([citedItems(sources, step), passages(sources, step), diffs(sources, step)]);
  return kinds.flatMap((pieces) => pieces.slice(0, PIECES_OF_A_KIND));
}

function createItemReader(ports: RecoverPorts, { path, projectRoot, log }: LoadedHandoff): Sources["itemsOf"] {
  const inherited = new Map<string, readonly LogItem[]>();
  return async (session) => {
    if (session === undefined) return log?.items ?? [];
    const items =
      inherited.get(session) ??
      (await orNothing(readPublishedLog(ports, { handoffPath: path, projectRoot, session })))?.items ??
      [];
    inherited.set(session, items);
    return items;
  };
}

async function citedItems({ loaded, itemsOf }: Sources, { step }: VerifiedStep): Promise<Recovered[]> {
  const pieces: Recovered[] = [];
  for (const { id, session } of loaded.handoff.citations.filter(({ span }) => holds(step.span, span.start))) {
    const item = (await itemsOf(session)).find((candidate) => candidate.id === id);
    if (item) pieces.push({ kind: "log-item", source: qualifiedId({ id, session }), text: itemText(item) });
  }
  return pieces;
}

async function passages(sources: Sources, verified: VerifiedStep): Promise<Recovered[]> {
  const { handoff, projectRoot, log } = sources.loaded;
  const { step, files } = verified;
  const words = stepText(handoff, step).replace(/^[#\s]*\d+[.)]/, "");
  const pieces: Recovered[] = [];

  for (const file of files.filter((path) => DOCUMENT.test(path)).slice(0, PIECES_OF_A_KIND)) {
    const cited = pathsIn(handoff, step.span).find(({ path }) => path.endsWith(file.split("/").at(-1) ?? ""));
    const [locator] = (cited && /^[#:][\p{L}\p{N}_-]+/u.exec(handoff.text.slice(cited.span.end, step.span.end))) ?? [];
    const text = await readProjectFile(sources, file, DOCUMENT);
    if (text)
      pieces.push({
        kind: "passage",
        source: file,
        text: passageOf(text, words.replaceAll(cited?.path ?? file, " "), locator),
      });
  }
  for (const plan of sources.plans) {
    const item = openItems([plan]).find(({ id, title }) => step.title.includes(id) && step.title.includes(title));
    if (item) pieces.push({ kind: "passage", source: portableRelative(projectRoot, plan.path), text: item.desc });
  }
  const { id = "plan", text } = log?.manifest.prospective.last_plan ?? {};
  if (text && pieces.length === 0 && MENTIONS_PLAN.test(words))
    pieces.push({ kind: "log-item", source: id, text: passageOf(text, words) });
  return pieces;
}

/** A document that is nested too deeply to parse is given from its start. */
function passageOf(document: string, step: string, locator?: string): string {
  try {
    return findPassage(redact(document), step, locator);
  } catch (error) {
    if (error instanceof HandoffError) return document;
    throw error;
  }
}

async function diffs(sources: Sources, { files }: VerifiedStep): Promise<Recovered[]> {
  const { ports, loaded, base, changed } = sources;
  if (!base) return [];
  const diffOf = async (file: string): Promise<Recovered[]> => {
    const now = await readProjectFile(sources, file);
    if (now === undefined) return [];
    // Each side is redacted whole: a hunk may hold only the middle of a private key.
    const [before = "", after = ""] = [(await ports.git.show(loaded.projectRoot, base, file)) ?? "", now].map(redact);
    const patch = createPatch(file, before, after, "", "", {
      stripTrailingCr: true,
      maxEditLength: DIFF_EDITS,
      headerOptions: OMIT_HEADERS,
    });
    return patch ? [{ kind: "diff", source: file, text: patch.trimEnd() }] : [];
  };
  const wanted = files.filter((file) => changed.has(file)).slice(0, PIECES_OF_A_KIND);
  return (await Promise.all(wanted.map(diffOf))).flat();
}

/** A link is read only if it leads to a file in the project of the same `kind`; with no kind, it is not read. */
async function readProjectFile(
  { ports: { files }, loaded }: Sources,
  file: string,
  kind?: RegExp,
): Promise<string | undefined> {
  const real = await files.realPath(join(loaded.projectRoot, file));
  const target = portableRelative(await files.realPath(loaded.projectRoot), real);
  const isAllowed = isProjectPath(target) && !HOLDS_KEYS.test(target) && (kind?.test(target) ?? target === file);
  return isAllowed ? orNothing(files.readText(real, FILE_LIMIT_BYTES)) : undefined;
}
