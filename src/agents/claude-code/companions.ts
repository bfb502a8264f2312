import path from "node:path";
import { asObjects, asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import type { Disk } from "../../sessions/disk";
import type { Companion, MainRead, Transcript } from "../../sessions/jsonl/reader";
import { transcriptName } from "../../sessions/outline";
import { openingRow } from "./forks";
import { isSubagentFile, opensTeammate } from "./outline";
import { type ClaudeCodeState, subagentName } from "./reading";

const DEEPEST_FOLDER = 6;

export function companionsOf(file: Transcript, disk: Disk, read: MainRead<ClaudeCodeState>): Companion[] {
  if (isSubagentFile(file.path)) return [];
  // A parent may have started more subagents after the fork.
  const started = new Set(read.state.agents);
  const inherited = read.inheritedPaths
    .flatMap((parent) => subagentFiles(parent, disk))
    .filter((subagent) => started.has(agentId(subagent)));
  const own = subagentFiles(file.path, disk);
  const found = new Set([...own, ...inherited].map(agentId));
  const elsewhere = read.state.agents.filter((id) => !found.has(id)).flatMap((id) => copiedSubagent(file, id, disk));
  return [
    ...[...own, ...inherited, ...elsewhere].map((subagent) => ({
      path: subagent,
      source: subagentName(agentId(subagent)),
    })),
    ...teammatesOf(file, read.state.teams, disk),
  ];
}

function agentId(subagent: string): string {
  return transcriptName(subagent).replace(/^agent-/, "");
}

/** In a folder beside the transcript or, before 2.1, in the same folder with only their rows to say whose they are. */
function subagentFiles(transcript: string, disk: Disk): string[] {
  const folder = path.dirname(transcript);
  const id = transcriptName(transcript);
  const beside = disk
    .transcriptsIn(folder, ["agent-*.jsonl"])
    .filter((subagent) => firstOf(disk.transcript(subagent)?.first() ?? [], (row) => asString(row.sessionId)) === id);
  return [...filesUnder(path.join(folder, id, "subagents"), disk, DEEPEST_FOLDER), ...beside];
}

function filesUnder(folder: string, disk: Disk, depth: number): string[] {
  return disk.list(folder).flatMap(({ name, isFolder }) => {
    if (isFolder) return depth > 0 ? filesUnder(path.join(folder, name), disk, depth - 1) : [];
    return name.endsWith(".jsonl") && name !== "journal.jsonl" ? [path.join(folder, name)] : [];
  });
}

/** A fork copies the rows that started a subagent, and leaves its file with the parent. */
function copiedSubagent(file: Transcript, id: string, disk: Disk): readonly string[] {
  if (!/^[\w-]+$/.test(id)) return [];
  const patterns = [`*/subagents/agent-${id}.jsonl`, `agent-${id}.jsonl`];
  return disk.transcriptsIn(path.dirname(file.path), patterns).slice(0, 1);
}

/** Teammates in terminals of their own write ordinary transcripts, tied to the lead by the team's name or its config. */
function teammatesOf(file: Transcript, namedTeams: readonly string[], disk: Disk): Companion[] {
  const folder = path.dirname(file.path);
  const config = path.dirname(path.dirname(folder));
  const teams = teamsLedBy(transcriptName(file.path), path.join(config, "teams"), disk);
  const names = new Set([...namedTeams, ...teams.map((team) => team.name)]);
  const opening = names.size > 0 ? openingRow(file) : undefined;
  if (!opening || opensTeammate(opening)) return [];

  const members = teams.flatMap((team) => asObjects(team.members));
  const memberIds = new Map(members.map((member) => [member.sessionId, asString(member.name)]));
  const projects = members.flatMap(({ cwd }) => asString(cwd)?.replace(/[^a-z\d]/gi, "-") ?? []);
  const folders = new Set([folder, ...projects.map((project) => path.join(config, "projects", project))]);
  // Team names are used again, so a teammate must have started while this lead was at work.
  const from = asTime(opening.timestamp) ?? "";
  const until = teams.length > 0 ? undefined : firstOf(file.last("timestamp"), (row) => asTime(row.timestamp));
  const isTeammate = (row: JsonObject): boolean => {
    const started = asTime(row.timestamp) ?? "";
    const isMember = opensTeammate(row) || (teams.length > 0 && row.agentName !== undefined);
    return names.has(row.teamName) && isMember && started >= from && (!until || started <= until);
  };

  return [...folders]
    .flatMap((project) => disk.transcriptsIn(project, ["*.jsonl"]))
    .flatMap((candidate) => {
      const transcript = candidate === file.path ? undefined : disk.transcript(candidate);
      const row = transcript && openingRow(transcript);
      const id = transcriptName(candidate);
      if (!row || !(memberIds.has(id) || isTeammate(row))) return [];
      const name = asString(row.agentName) ?? memberIds.get(id) ?? id;
      return [{ path: candidate, source: `teammate ${name.replace(/[^\p{L}\p{N}_@.-]/gu, "").slice(0, 60)}` }];
    });
}

function teamsLedBy(sessionId: string, teamsFolder: string, disk: Disk): JsonObject[] {
  return disk.list(teamsFolder).flatMap(({ name }) => {
    const team = disk.json(path.join(teamsFolder, name, "config.json"));
    return team?.leadSessionId === sessionId ? [{ name, ...team }] : [];
  });
}
