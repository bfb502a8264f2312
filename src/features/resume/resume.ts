import { basename, dirname, resolve } from "node:path";
import { briefSection } from "../../handoff/brief/parse";
import { BRIEF_TITLES } from "../../handoff/brief/vocabulary";
import { roleText } from "../../handoff/handoff";
import { NO_WORK } from "../../log/session-work";
import { attempt, HandoffError, orNothing } from "../../platform/errors";
import { isInside, portableRelative, samePath } from "../../platform/paths";
import { shorten } from "../../platform/text";
import type { Work } from "../../platform/work";
import { briefsFolder } from "../../project/paths";
import { createBoundaryFinder } from "../../project/root";
import { readSettings, settingsSchema } from "../../project/settings";
import { redact } from "../../secrets/redact";
import { checkpointLogPath } from "../bridge/checkpoint-log";
import { runGate } from "../gate/gate";
import { type LoadedHandoff, loadHandoff, type LoadPorts } from "../gate/load-handoff";
import { type ListedHandoff, listHandoffs, type ListPorts, readHandoffs, rootWithoutBoundary } from "../list/list";
import { pinnedEntries, readRuleChanges } from "../memory/rule-ledger";
import { composeBriefing } from "./briefing";
import { takeApart } from "./excerpts";
import { trackedSteps } from "./open-steps";
import { checkpointIssue, gateState, reportedSections, stepBody } from "./read-report";
import { recoverSteps } from "./recover";
import type { ReportedStep, ResumeReport, SideTask } from "./report";
import { type VerifiedStep, verifyHandoff } from "./verify-handoff";

const RESULT_LENGTH = 3000;
const LISTED_SIDE_TASKS = 10;

export interface ResumeInput {
  readonly cwd: string;
  /** From `cwd`. The best candidate when absent. */
  readonly path?: string;
  /** What the user wants done first, where that differs from the handoff. */
  readonly priority?: string;
  /** The most characters of the briefing, or 0 for no limit. The project's setting when absent. */
  readonly budget?: number;
}

export interface Resumption extends ResumeReport {
  readonly briefing: string;
  /** The candidate that was taken, with the reasons. Absent when a path was given. */
  readonly chosen?: ListedHandoff;
  /** The candidates that were passed over, best first. Empty when a path was given. */
  readonly others: readonly ListedHandoff[];
}

type ResumePorts = ListPorts & LoadPorts;

/** Reports on a handoff and checks it against its project. Writes nothing and starts nothing. Throws `no-handoff`. */
export async function resume(
  ports: ResumePorts,
  { cwd, path, priority, budget }: ResumeInput,
  work: Work = {},
): Promise<Resumption> {
  const [best, ...others] = path === undefined ? await listHandoffs(ports, { folders: [cwd] }, work) : [];
  const chosen = path === undefined ? best?.path : resolve(cwd, path);
  if (chosen === undefined) throw new HandoffError({ code: "no-handoff", cwd });
  const loaded = await loadInProject(ports, chosen, cwd);
  work.signal?.throwIfAborted();
  const report = redacted(await reportOn(ports, loaded, budget ?? (await briefingChars(ports, loaded.projectRoot))));
  return { ...report, briefing: composeBriefing(report, priority), chosen: best, others };
}

/** The report names a settings file that cannot be read, and the default holds meanwhile. */
async function briefingChars(ports: ResumePorts, root: string): Promise<number> {
  return ((await orNothing(readSettings(ports, root))) ?? settingsSchema.parse({})).briefingChars;
}

async function loadInProject(ports: ResumePorts, path: string, cwd: string): Promise<LoadedHandoff> {
  const loaded = await loadHandoff(ports, { path });
  const isLoose = isInside(cwd, path) && !(await createBoundaryFinder(ports)(dirname(path)));
  const projectRoot = isLoose ? rootWithoutBoundary({ path, folder: cwd }) : loaded.projectRoot;
  const real = await ports.files.realPath(path);
  const leadsAstray = basename(real) !== basename(path) && !/\.(?:md|markdown)$/i.test(real);
  if (leadsAstray || !(await ports.files.contains(projectRoot, path))) {
    throw new HandoffError({ code: "outside-project", path, root: projectRoot });
  }
  return { ...loaded, projectRoot };
}

async function reportOn(ports: ResumePorts, loaded: LoadedHandoff, budget: number): Promise<ResumeReport> {
  const { path, projectRoot, handoff, context, log } = loaded;
  const { format, header } = handoff;
  const [verification, sideTasks, ruleChanges] = await Promise.all([
    verifyHandoff(ports, { path, projectRoot, handoff, manifest: log?.manifest }),
    readSideTasks(ports, loaded),
    attempt(readRuleChanges(ports, projectRoot)),
  ]);
  const recovered = await recoverSteps(ports, loaded, verification);
  const logPath = format === "bridge" ? await checkpointLogPath(ports, projectRoot) : log?.logPath;
  const result = runGate(handoff, context);
  const gate = gateState(handoff, result, context);
  const finished = result.findings.flatMap((finding) =>
    finding.code === "step-already-done" ? handoff.steps[finding.step] : [],
  );

  const describeStep = ({ step, status, evidence }: VerifiedStep, index: number): ReportedStep => ({
    title: step.title,
    text: stepBody(handoff, step),
    offset: step.span.start,
    status,
    evidence: [...(finished.includes(step) ? [{ kind: "finished" } as const] : []), ...evidence],
    recovered: recovered[index] ?? [],
    since: step.since,
  });
  return {
    path,
    projectRoot,
    name: portableRelative(projectRoot, path),
    format,
    summary: handoff.summary || handoff.title,
    module: header.module,
    goal: header.goal,
    drift: verification.drift,
    steps: verification.steps.map(describeStep),
    finishedSteps: trackedSteps(handoff).length - verification.steps.length,
    sections: reportedSections(handoff),
    pinnedRules: pinnedEntries(ruleChanges.value ?? [], header.module, roleText(handoff, "standing-rules")),
    gate: { ...gate, problems: [...gate.problems, ...(ruleChanges.failure ? [ruleChanges.failure] : [])] },
    logPath: logPath && portableRelative(projectRoot, logPath),
    ...(format === "bridge" && {
      bridge: { issue: checkpointIssue(handoff), todolist: context.todolist },
    }),
    ...(format === "brief" && {
      brief: {
        parent: header.parent,
        resultHeading: briefSection(handoff, "result")?.title ?? BRIEF_TITLES[handoff.language].result,
      },
    }),
    sideTasks,
    budget,
    ...takeApart(handoff, log && { items: log.items, work: log.manifest.work ?? NO_WORK }),
  };
}

/** Every text, as a secret can also be in a commit's subject or a branch's name. The two paths that get written to stay. */
function redacted(report: ResumeReport): ResumeReport {
  const json = JSON.stringify(report, (_, value: unknown) => (typeof value === "string" ? redact(value) : value));
  return { ...(JSON.parse(json) as ResumeReport), path: report.path, projectRoot: report.projectRoot };
}

/** The latest briefs that name this handoff as their parent, oldest first. */
async function readSideTasks(ports: ResumePorts, { path, projectRoot }: LoadedHandoff): Promise<SideTask[]> {
  const found = await ports.handoffs.find([dirname(briefsFolder(projectRoot))]);
  const briefs = await readHandoffs(
    ports,
    found.flatMap((file) => (isInside(briefsFolder(projectRoot), file.path) ? { ...file, folder: projectRoot } : [])),
  );
  const tasks = briefs.flatMap(({ listed, handoff }) => {
    if (!handoff || listed.parent === undefined || !samePath(listed.parent, path)) return [];
    const result =
      listed.result &&
      shorten(
        redact(
          roleText(handoff, "done")
            .replace(/<!--[^]*?-->/g, "")
            .trim(),
        ),
        RESULT_LENGTH,
      );
    return { path: portableRelative(projectRoot, listed.path), goal: listed.summary, result };
  });
  return tasks.slice(-LISTED_SIDE_TASKS);
}
