import { convertToPrd } from "../../handoff/freeform/convert";
import { parseHandoff } from "../../handoff/parse";
import { writeHandoff } from "../../handoff/store";
import { orNothing } from "../../platform/errors";
import type { Work } from "../../platform/work";
import type { Plan } from "../../project/plans/plan";
import { readPlans } from "../../project/plans/read-plans";
import { readSettings } from "../../project/settings";
import { withEarlyResults } from "../briefs/hand-back";
import type { DraftFacts } from "../draft/block";
import { goalFromCommand } from "../draft/header";
import { type Draft, draftPrd } from "../draft/prd";
import { type ExtractPorts, type OpenSession, withOpenSession } from "../extract/extract";
import { type Notice, preparePublication, type Publication, publish } from "../extract/publish";
import { type ProjectState, readProjectState } from "../extract/snapshot";
import { lastChanges, readRuleChanges, ruleKey } from "../memory/rule-ledger";
import { announce, headerOf, type Saved } from "./announce";
import { type SaveInput, type SaveQuestion, settleScope } from "./destination";
import { type LastSave, readLastSave, writeLastSave } from "./last-save";
import { inheritFrom, type Lineage, traceLineage } from "./lineage";

/** After a question nothing has been written. Call again with the input that answers it. */
export type SaveResult = Saved | { readonly kind: "question"; readonly question: SaveQuestion };

/** All that was settled before the first write. */
interface Settled {
  readonly open: OpenSession;
  readonly input: SaveInput;
  readonly publication: Publication;
  readonly lineage: Lineage;
  readonly state: ProjectState;
  readonly lastSave?: LastSave;
}

/** Writes a session's LOG, manifest, PRD and index line, and leaves a baton. Needs no model and no network. */
export function savePrd(ports: ExtractPorts, input: SaveInput, work?: Work): Promise<SaveResult> {
  return withOpenSession(ports, input, work, async (open) => {
    const lastSave = await readLastSave(ports, open);
    const scope = await settleScope(ports, open, input, lastSave?.root === open.root ? lastSave.module : undefined);
    if ("code" in scope) return { kind: "question", question: scope };

    const state = await readProjectState(ports, open.root, open.edits);
    const lineage = await traceLineage(ports, { open, scope, input, lastSave, branch: state.snapshot.branch });
    if ("code" in lineage) return { kind: "question", question: lineage };

    work?.signal?.throwIfAborted();
    const publication = await preparePublication(ports, open.session, open.log, { scope, snapshot: state.snapshot });
    return write(ports, { open, input, publication, lineage, state, lastSave });
  });
}

/** In an order that may be cut off anywhere: what is replaced is archived first, and the PRD follows the LOG that it cites. */
async function write(ports: ExtractPorts, settled: Settled): Promise<Saved> {
  const { open, publication, lineage } = settled;
  const { handoff_path: path, module } = publication.manifest.scope;
  const { plans, problems } = await readPlans(ports, open.root);
  const { handoff: drafted, generated } = await compose(ports, settled, plans);
  const handoff = lineage.own ? drafted : await withEarlyResults(ports, { root: open.root, path, handoff: drafted });

  const notices = await publish(ports, publication);
  const isChanged = handoff.text !== lineage.current?.handoff.text;
  const archived = isChanged ? await writeHandoff(ports, open.root, path, handoff.text) : undefined;
  const saved = open.log.items.flatMap(({ id, gate }) => (gate ? id : []));
  await writeLastSave(ports, open, { module, goal: goalFromCommand(open.log.items), generated, saved });

  const broken = problems.map((failure): Notice => ({ code: "failure", failure }));
  return announce(ports, open, { publication, path, handoff, archived, notices: [...notices, ...broken] });
}

async function compose(ports: ExtractPorts, settled: Settled, plans: readonly Plan[]): Promise<Draft> {
  const { open, input, publication, lineage, lastSave } = settled;
  const { root, session, log } = open;
  const { prospective, scope, work } = publication.manifest;
  const earlier = (lineage.own ?? lineage.parent ?? lineage.current)?.handoff;
  const settings = await readSettings(ports, root);
  const language = input.language ?? settings.language ?? earlier?.language ?? "en";
  const typedGoal = goalFromCommand(log.items);
  const header = headerOf(
    ports,
    publication,
    input.goal ?? (lineage.own && typedGoal === lastSave?.goal ? undefined : typedGoal),
  );

  const [project, inheritance] = await Promise.all([
    projectFacts(ports, open, settled.state),
    lineage.parent && inheritFrom(ports, open, lineage.parent, scope.handoff_path),
  ]);
  const converted = lineage.converts && earlier ? parseHandoff(convertToPrd(earlier, header, language)) : undefined;
  const own = converted ?? lineage.own?.handoff;
  return draftPrd({
    facts: { language, root, session, items: log.items, prospective, work, plans, ...project },
    header,
    own: own && { handoff: own, generated: (lineage.own && lastSave?.generated) ?? {} },
    inheritance,
    displaced: lineage.displaced,
    retired: lastChanges((await orNothing(readRuleChanges(ports, root))) ?? [], "retire").map(({ text }) =>
      ruleKey(text),
    ),
  });
}

/** What the project and git add to the transcript. */
async function projectFacts(
  { git }: Pick<ExtractPorts, "git">,
  { root, session }: OpenSession,
  { snapshot, uncommitted }: ProjectState,
): Promise<Pick<DraftFacts, "uncommittedFiles" | "branch" | "commit" | "diff">> {
  const { commit } = snapshot;
  const began = session.entries[0]?.ts;
  const [before] = commit && began && session.commits.length > 0 ? await git.log(root, { until: began, limit: 1 }) : [];
  const base = before?.id ?? (uncommitted.length > 0 ? commit : null);
  const stat = base && (await git.diffStat(root, base));
  return {
    uncommittedFiles: uncommitted.map(({ path }) => path),
    branch: snapshot.branch ?? (commit ? null : (session.branch ?? null)),
    commit,
    diff: base && stat ? { base, stat } : undefined,
  };
}
