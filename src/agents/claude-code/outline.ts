import path from "node:path";
import { asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import type { Disk } from "../../sessions/disk";
import type { Transcript } from "../../sessions/jsonl/reader";
import { type Outline, transcriptName } from "../../sessions/outline";
import { opensHelperRun } from "../../sessions/words/client-text";
import { blocksOf, textsOf } from "./content";
import { promptIn } from "./prompts";
import { bestTitle, titleIn, type Titles } from "./titles";
import { tokensAfter } from "./usage";

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Replies that may pass before a list stops waiting for the first prompt. */
const MOST_REPLIES = 3;

interface Head {
  cwd?: string;
  titles: Titles;
  firstWords?: string;
  replies: number;
  /** The transcript of a subagent or teammate, which belongs to the session that started it. */
  isHelper?: boolean;
}

export function outlineOf(file: Transcript, disk: Disk): Outline {
  const head = readHead(file);
  const last = firstOf(file.last("timestamp"), (row) => (asTime(row.timestamp) && row.cwd ? row : undefined));
  const lastCwd = asString(last?.cwd);
  const cwd = head.cwd ?? lastCwd ?? "";
  const name = transcriptName(file.path);
  const renamed = asString(disk.json(path.join(path.dirname(file.path), name, "custom-title.json"))?.customTitle);
  return {
    // Copied rows keep the id of the session that wrote them, so the name of the file says more.
    id: UUID.test(name) || head.isHelper ? name : (asString(last?.sessionId) ?? name),
    cwd,
    otherFolders: lastCwd && lastCwd !== cwd ? [lastCwd] : undefined,
    title: renamed || bestTitle(latestTitles(file, head.titles)) || head.firstWords,
    updated: asTime(last?.timestamp),
    tokens: firstOf(file.last("usage", "compact_boundary"), tokensAfter),
    helper: opensHelperRun(head.firstWords),
    empty: head.isHelper === true || (head.firstWords === undefined && head.replies === 0),
  };
}

/** Whether the first user row of a file is a message from the lead of a team. */
export function opensTeammate(row: JsonObject): boolean {
  return typeof row.teamName === "string" && textsOf(blocksOf(row)).join("").startsWith("<teammate-message");
}

function readHead(file: Transcript): Head {
  const head: Head = { titles: {}, replies: 0 };
  for (const row of file.first('"user"', '"assistant"', '"cwd"', '-title"', '"summary"')) {
    head.cwd ??= asString(row.cwd);
    head.titles = { ...head.titles, ...titleIn(row) };
    if (row.type === "assistant" && ++head.replies >= MOST_REPLIES) break;
    if (row.type !== "user") continue;
    head.isHelper ??= (row.isSidechain === true && isSubagentFile(file.path)) || opensTeammate(row);
    const words = promptIn(row, blocksOf(row)).find((said) => said.kind === "direction" || said.kind === "plan");
    head.firstWords = (words?.kind === "plan" && /^#+ +(?:Plan: )?(.+)/m.exec(words.text)?.[1]) || words?.text;
    if (words || head.isHelper) break;
  }
  return head;
}

export function isSubagentFile(file: string): boolean {
  return /^agent-.*\.jsonl$/.test(path.basename(file));
}

/** The client writes the titles again as a session goes on, so the latest are near the end. */
function latestTitles(file: Transcript, earlier: Titles): Titles {
  let later: Titles = {};
  for (const row of file.nearEnd('-title"')) {
    later = { ...titleIn(row), ...later };
    if (later.custom) break;
  }
  return { ...earlier, ...later };
}
