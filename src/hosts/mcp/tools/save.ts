import * as z from "zod/mini";
import type { SaveBridgeResult } from "../../../features/bridge/save-bridge";
import { describeBridgePreview, describeBridgeSave, describeNotNeeded } from "../../../features/bridge/wording";
import { save, SAVE_FORMATS } from "../../../features/save-session";
import type { SaveResult } from "../../../features/save/save-prd";
import { describeQuestion } from "../../../features/save/wording";
import { LANGUAGES } from "../../../project/terms";
import { describePatch } from "../../../secrets/patch";
import { savedBridgeJson, savedJson } from "../../machine/reports";
import { defineTool, optional } from "../tool";

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();

export const saveTool = defineTool({
  name: "handoff_save",
  description:
    "Write this session's LOG and a draft handoff for you to complete, and leave a baton. Only when the user asks. If it returns a question, nothing was written: ask the user, and call again with the arguments of their answer added.",
  input: {
    goal: optional(text, "What the next session is for. A brief needs one."),
    format: optional(z.enum(SAVE_FORMATS), "By default, the project's setting."),
    language: optional(z.enum(LANGUAGES), "The language of a new draft."),
    module: optional(text, "The module of a monorepo, or . for all of it."),
    session: optional(text, "The id of another session to save."),
    transcript: optional(text, "A transcript file to save."),
    items: optional(texts, "For a brief: the ids of the LOG items that it needs."),
    summary: optional(text, "For a bridge checkpoint: what the session did, in a line."),
    blocked: optional(text, "For a bridge checkpoint: why the work is blocked."),
    ruled_out: optional(texts, "For a bridge checkpoint: new dead ends."),
    threads: optional(texts, "For a bridge checkpoint: new open threads."),
    yes: optional(
      flag,
      "An answer: the user accepts the suggested place or the checkpoint's changes, and the replacing of another session's PRD.",
    ),
    force: optional(flag, "An answer: the user wants what is at the target archived and replaced."),
    convert: optional(flag, "An answer: the user wants the file at the target turned into a PRD."),
    root: optional(text, "An answer: the project to save in."),
  },
  async run({ ports, cwd, sessionId, agent, work }, { items, ruled_out: ruledOut, root, ...given }) {
    const session = given.transcript === undefined ? (given.session ?? sessionId) : undefined;
    const { summary, blocked, threads } = given;
    const optionsOf = { brief: { items }, bridge: { summary, blocked, ruled_out: ruledOut, threads } };
    const request = { ...given, ruledOut, picked: items, session, agent, cwd, project: root, optionsOf, mayAsk: true };
    const { format, result } = await save(ports, request, work);
    return format === "bridge" ? checkpointReport(result) : reportOf(result);
  },
});

function reportOf(result: SaveResult): object {
  if (result.kind === "saved") return savedJson(result);
  const { message, choices } = describeQuestion(result.question);
  const answers = choices.map(({ label, input: { project, ...rest } }) => ({
    label,
    arguments: { ...rest, root: project },
  }));
  return { saved: false, question: { code: result.question.code, message, answers } };
}

function checkpointReport(result: SaveBridgeResult): object {
  if (result.kind === "not-needed") return { saved: false, format: "bridge", message: describeNotNeeded() };
  const shown = {
    format: "bridge",
    handoff_path: result.handoffPath,
    diff: result.changes.map(describePatch).join("\n"),
  };
  if (result.kind === "saved") {
    return {
      ...savedBridgeJson(result),
      ...shown,
      message: describeBridgeSave(result).join("\n"),
      commit_to_offer: result.commit ?? null,
    };
  }
  const answers = [{ label: "Save", arguments: result.replaces ? { force: true } : { yes: true } }];
  return {
    saved: false,
    ...shown,
    question: { code: "bridge-preview", message: describeBridgePreview(result), answers },
  };
}
