import { listBatons } from "../../usecases/batons";
import { measureContext, readContextHistory } from "../../usecases/context-use";
import { diagnose } from "../../usecases/doctor";
import { findDestination } from "../../usecases/find-destination";
import { listVersions } from "../../usecases/history";
import { listHandoffs } from "../../usecases/list";
import { countUnsaved, identifyHandoff, listSessions, listSessionsQuickly, readVerdict } from "../../usecases/overview";
import type { Ports } from "../../usecases/ports";
import type { Work } from "../../usecases/ports/work";
import { refreshLog } from "../../usecases/refresh-log";
import { resume } from "../../usecases/resume";
import { save } from "../../usecases/save";
import { listPickable, saveBrief } from "../../usecases/save-brief";
import { saveBridge } from "../../usecases/save-bridge";
import { chooseSaveOrResume } from "../../usecases/save-or-resume";
import { refreshSetup } from "../../usecases/setup/apply";
import { findWatchedPlaces } from "../../usecases/watched-places";
import { previewLog } from "../../usecases/working-log";
import { type JudgeInput, OpenHandoffs } from "./open-handoffs";

const openHandoffs = new OpenHandoffs();

/**
 * The use cases that run in the worker thread: all that read a transcript or a LOG, or walk a tree.
 * Each takes `(ports, input, work)`, and its input and result survive a structured clone.
 */
export const JOBS = {
  chooseSaveOrResume,
  countNewerDirections: (ports: Ports, key: string) => openHandoffs.countNewerDirections(ports, key),
  countUnsaved,
  diagnose,
  findDestination,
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
  measureContext,
  previewLogText: async (ports: Ports, transcript: string, work: Work) =>
    (await previewLog(ports, { transcript }, work)).text,
  readContextHistory,
  readVerdict,
  refreshLog,
  refreshSetup,
  resume,
  save,
  saveBrief,
  saveBridge,
} satisfies Record<string, (ports: Ports, input: never, work: Work) => unknown>;

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
