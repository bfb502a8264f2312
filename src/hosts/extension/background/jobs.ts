import { batonProjects, listBatons } from "../../../features/batons/batons";
import { saveBridge } from "../../../features/bridge/save-bridge";
import { listPickable, saveBrief } from "../../../features/briefs/save-brief";
import { prepareContinuation } from "../../../features/continue-session";
import { diagnose } from "../../../features/doctor/doctor";
import { refreshLog } from "../../../features/extract/refresh-log";
import { previewLog } from "../../../features/extract/working-log";
import { listVersions } from "../../../features/history/history";
import { listHandoffs } from "../../../features/list/list";
import {
  findWatchedPlaces,
  identifyHandoff,
  listSessions,
  listSessionsQuickly,
  readVerdict,
} from "../../../features/list/overview";
import { updateIndex } from "../../../features/memory/corpus";
import { pinRule, projectRules, retireRule, rulesInForce } from "../../../features/memory/rules";
import { search, why } from "../../../features/memory/search";
import { logAtRef, showTurn } from "../../../features/memory/show";
import { measureContext, readContextHistory } from "../../../features/meter/context-use";
import { chooseSaveOrResume } from "../../../features/meter/save-or-resume";
import { countUnsaved } from "../../../features/meter/unsaved";
import type { Ports } from "../../../features/ports";
import { resume } from "../../../features/resume/resume";
import { save } from "../../../features/save-session";
import { refreshSetup } from "../../../features/setup/apply";
import type { Work } from "../../../platform/work";
import { type JudgeInput, OpenHandoffs } from "./open-handoffs";

const openHandoffs = new OpenHandoffs();

/**
 * The use cases that run in the worker thread: all that read a transcript or a LOG, or walk a tree.
 * Each takes `(ports, input, work)`, and its input and result survive a structured clone.
 */
export const JOBS = {
  batonProjects,
  chooseSaveOrResume,
  countNewerDirections: (ports: Ports, key: string) => openHandoffs.countNewerDirections(ports, key),
  countUnsaved,
  diagnose,
  findWatchedPlaces,
  forgetHandoff: (_ports: Ports, key: string) => openHandoffs.forget(key),
  identifyHandoff,
  judgeHandoff: (ports: Ports, input: JudgeInput) => openHandoffs.judge(ports, input),
  listBatons,
  listHandoffs,
  listPickable,
  listSessions,
  listSessionsQuickly,
  listVersions,
  logAtRef,
  measureContext,
  pinRule,
  prepareContinuation,
  previewLogText: async (ports: Ports, transcript: string, work: Work) =>
    (await previewLog(ports, { transcript }, work)).text,
  projectRules,
  readContextHistory,
  readVerdict,
  refreshLog,
  refreshSetup,
  resume,
  retireRule,
  rulesInForce,
  save,
  saveBrief,
  saveBridge,
  search,
  showTurn,
  updateIndex,
  why,
} satisfies Record<string, (ports: Ports, input: never, work: Work) => unknown>;

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
