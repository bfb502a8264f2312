import { convertToPrd } from "../../handoff/freeform/convert";
import { parseHandoff } from "../../handoff/parse";
import type { Work } from "../../platform/work";
import { archive } from "../../project/archive";
import type { Plan } from "../../project/plans/plan";
import { readPlans } from "../../project/plans/read-plans";
import { readSettings } from "../../project/settings";
import { goalFromCommand } from "../draft/header";
import { type Draft, draftPrd } from "../draft/prd";
import { type ExtractPorts, type OpenSession, withOpenSession } from "../extract/extract";
import { type Notice, preparePublication, type Publication, publish } from "../extract/publish";
import { type ProjectState, readProjectState } from "../extract/snapshot";
import { announce, type Saved } from "./announce";
import { headerOf, inheritFrom, projectFacts } from "./compose";
import { settleScope } from "./destination";
import type { SaveInput } from "./input";
import { type LastSave, readLastSave, writeLastSave } from "./last-save";
import { type Lineage, traceLineage } from "./lineage";
import type { SaveQuestion } from "./questions";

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
