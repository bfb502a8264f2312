import { goalFromCommand } from "../core/draft/header";
import { type Draft, draftPrd } from "../core/draft/prd";
import { convertToPrd } from "../core/formats/freeform/convert";
import { parseHandoff } from "../core/formats/parse";
import type { Plan } from "../core/plans/plan";
import type { SaveQuestion } from "../core/scope/questions";
import { archive } from "./ata";
import { type ExtractPorts, type OpenSession, withOpenSession } from "./extract";
import { readPlans } from "./plans";
import type { Work } from "./ports/work";
import { type Notice, preparePublication, type Publication, publish } from "./publish";
import { announce, type Saved } from "./saving/announce";
import { headerOf, inheritFrom, projectFacts } from "./saving/compose";
import { settleScope } from "./saving/destination";
import type { SaveInput } from "./saving/input";
import { type LastSave, readLastSave, writeLastSave } from "./saving/last-save";
import { type Lineage, traceLineage } from "./saving/lineage";
import { readSettings } from "./settings";
import { type ProjectState, readProjectState } from "./snapshot";

export type { Saved, SaveInput, SaveQuestion };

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
export function save(ports: ExtractPorts, input: SaveInput, work?: Work): Promise<SaveResult> {
  return withOpenSession(ports, input, work, async (open) => {
    const lastSave = await readLastSave(ports, open);
    const scope = await settleScope(ports, open, input, lastSave?.root === open.root ? lastSave.module : undefined);
    if ("code" in scope) return { kind: "question", question: scope };

    const state = await readProjectState(ports, open.root, open.edits);
    const lineage = await traceLineage(ports, { open, scope, input, lastSave, branch: state.snapshot.branch });
    if ("code" in lineage) return { kind: "question", question: lineage };

    work?.signal?.throwIfAborted();
    const publication = preparePublication(ports, open.session, open.log, { scope, snapshot: state.snapshot });
    return write(ports, { open, input, publication, lineage, state, lastSave });
  });
}

/** In an order that may be cut off anywhere: what is replaced is archived first, and the PRD follows the LOG that it cites. */
async function write(ports: ExtractPorts, settled: Settled): Promise<Saved> {
  const { open, publication, lineage } = settled;
  const { handoff_path: path, module } = publication.manifest.scope;
  const { plans, problems } = await readPlans(ports, open.root);
  const { handoff, generated } = await compose(ports, settled, plans);

  const notices = await publish(ports, publication);
  const isChanged = handoff.text !== lineage.current?.handoff.text;
  const archived = isChanged ? await archive(ports, open.root, path) : undefined;
  if (isChanged) await ports.files.write(path, handoff.text, { within: open.root });
  await writeLastSave(ports, open, { module, goal: goalFromCommand(open.log.items), generated });

  const broken = problems.map((failure): Notice => ({ code: "failure", failure }));
  return announce(ports, open, { publication, path, handoff, archived, notices: [...notices, ...broken] });
}

async function compose(ports: ExtractPorts, settled: Settled, plans: readonly Plan[]): Promise<Draft> {
  const { open, input, publication, lineage, lastSave } = settled;
  const { root, session, log } = open;
  const { prospective, scope } = publication.manifest;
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
    facts: { language, root, session, items: log.items, prospective, plans, ...project },
    header,
    own: own && { handoff: own, generated: (lineage.own && lastSave?.generated) ?? {} },
    inheritance,
    displaced: lineage.displaced,
  });
}
