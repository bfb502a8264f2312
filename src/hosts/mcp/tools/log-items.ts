import { resolve } from "node:path";
import * as z from "zod/mini";
import { readLogItems } from "../../../features/extract/log-items";
import { defineTool, optional } from "../tool";

export const logItemsTool = defineTool({
  name: "handoff_log_items",
  description:
    "Read LOG items by id, verbatim. For the ids that a handoff cites, give its path; otherwise they are this session's.",
  input: {
    ids: optional(
      z.array(z.string()),
      "Such as d3, or d3@1a2b3c4d. By default, every direction, answer and rejection.",
    ),
    path: optional(z.string(), "The handoff whose LOG is meant."),
    session: optional(z.string(), "The id of another session."),
  },
  readOnly: true,
  async run({ ports, cwd, sessionId, work }, { ids = [], path, session = sessionId }) {
    const handoffPath = path ? resolve(cwd, path) : undefined;
    return { items: await readLogItems(ports, { cwd, ids, handoffPath, session }, work) };
  },
});
