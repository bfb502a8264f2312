// The JSON that the command line and the MCP server both give. Its keys are a public contract.
import type { SavedBridge } from "../../features/bridge/save-bridge";
import type { CheckedFile, RefusedFile } from "../../features/gate/check";
import { describeFinding, describeRefusal } from "../../features/gate/wording";
import type { ListedHandoff } from "../../features/list/list";
import type { SearchResults } from "../../features/memory/search";
import { describeEvidence } from "../../features/resume/drift-wording";
import type { Resumption } from "../../features/resume/resume";
import type { Saved } from "../../features/save/announce";
import { describeNotice, describeSessionChoice } from "../../features/save/wording";
import { describeFailure } from "../../platform/wording";

export function savedJson(saved: Saved): object {
  const {
    kind,
    notices,
    coverage: { unreferenced, waived },
    ...keys
  } = saved;
  return {
    ...keys,
    choice: describeSessionChoice(saved),
    saved: true,
    unreferenced,
    waived,
    warnings: notices.map(describeNotice),
  };
}

export function savedBridgeJson({ extracted, handoffPath, notices }: SavedBridge): object {
  const warnings = notices.map(describeNotice);
  return {
    ...extracted,
    choice: extracted && describeSessionChoice(extracted),
    notices: undefined,
    saved: true,
    format: "bridge",
    handoff_path: handoffPath,
    warnings,
  };
}

export function refusedFileJson(file: RefusedFile): object {
  return { path: file.path, code: file.failure.code, message: describeRefusal(file) };
}

export function checkedFileJson({ path, format, coverage, findings }: CheckedFile): object {
  return {
    path,
    format,
    findings: findings.map((finding) => {
      const { code, severity, line, column, ids } = finding;
      return { code, severity, message: describeFinding(finding), line, column, ids };
    }),
    coverage: {
      known: coverage.known,
      total: coverage.total,
      referenced: coverage.referenced,
      waived: coverage.waived.map(({ id }) => id),
      unreferenced: coverage.unreferenced,
    },
  };
}

export function listedJson({
  path,
  projectRoot,
  module,
  format,
  summary,
  savedAt,
  reasons,
  parent,
  problem,
}: ListedHandoff): object {
  return {
    path,
    project_root: projectRoot,
    module,
    format,
    summary,
    saved_at: savedAt,
    reasons: reasons.map(({ code }) => code),
    parent,
    problem: problem && describeFailure(problem),
  };
}

export function resumptionJson({
  path,
  projectRoot,
  module,
  format,
  summary,
  goal,
  steps,
  drift: { commitCount, fileCount, movedFrom, ...drift },
  briefing,
  others,
}: Resumption): object {
  return {
    path,
    project_root: projectRoot,
    module: module ?? null,
    format,
    summary,
    goal: goal ?? null,
    next_steps: steps.map(({ title, status, evidence, since }) => ({
      title,
      status,
      evidence: evidence.map(describeEvidence),
      since,
    })),
    drift: { ...drift, commit_count: commitCount, file_count: fileCount, moved_from: movedFrom },
    others: others.map(listedJson),
    briefing,
  };
}

export function resultsJson({ problems, ...found }: SearchResults): object {
  return { ...found, ...(problems.length > 0 && { warnings: problems.map(describeFailure) }) };
}
