import { resolve } from "node:path";
import * as z from "zod/mini";
import { readLogItems } from "../../../features/extract/log-items";
import { foldPastes } from "../../../log/conversation/pastes";
import { CURSOR, page, shareOf, splitToFit } from "../reply";
import { defineTool, optional } from "../tool";

export const logItemsTool = defineTool({
  name: "handoff_log_items",
  description:
    "Read LOG items by id, verbatim. For the ids that a handoff cites, give its path; otherwise they are this session's.",
  input: {
    ids: optional(
      z.array(z.string()),
      "Such as d3, d3-d7, or d3@1a2b3c4d. By default, every direction, answer and rejection, with pastes folded.",
    ),
    path: optional(z.string(), "The handoff whose LOG is meant."),
    cursor: CURSOR,
    session: optional(z.string(), "The id of another session."),
  },
  readOnly: true,
  async run({ ports, cwd, sessionId, work, budget }, { ids = [], path, cursor, session = sessionId }) {
    const handoffPath = path ? resolve(cwd, path) : undefined;
    const found = await readLogItems(ports, { cwd, ids, handoffPath, session }, work);
    const entries = found.flatMap((item) => {
      // A paste is given whole only to someone who asks for its item.
      const text = ids.length > 0 ? item.text : foldPastes(item.text);
      const parts = splitToFit(text, shareOf(budget, 0.9));
      const folded = text !== item.text && { folded: true };
      return parts.map((part, index) => ({
        ...item,
        text: part,
        ...folded,
        ...(parts.length > 1 && { part: index + 1, parts: parts.length }),
      }));
    });
    return page(entries, cursor, budget, (items) => ({ items }));
  },
});
