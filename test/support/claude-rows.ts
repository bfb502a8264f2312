import { toLines } from "./sessions";

export const TYPED = { origin: { kind: "human" }, promptSource: "typed" };

/** Builds a Claude Code transcript. Each method adds rows after the last one, and returns the last that it added. */
export function claudeRows({ sessionId = "session", cwd = "/home/dev/shop", minute = 0, ...shared } = {}) {
  const rows = [];
  const add = (type, fields) => {
    const timestamp = new Date(Date.UTC(2026, 0, 1, 9, minute, rows.length)).toISOString();
    const uuid = `${sessionId}-${shared.agentId ?? "main"}-${rows.length}`;
    const parentUuid = rows.at(-1)?.uuid ?? null;
    rows.push({ parentUuid, type, uuid, timestamp, cwd, sessionId, ...shared, ...fields });
    return rows.at(-1);
  };
  const user = (content, fields = {}) => add("user", { message: { role: "user", content }, ...fields });
  const assistant = (block, message = {}) =>
    add("assistant", { message: { role: "assistant", content: [block], ...message } });

  return {
    rows,
    add,
    user,
    text: () => toLines(rows),
    prompt: (content, fields = {}) => user(content, { ...TYPED, ...fields }),
    reply: (text, message = {}) => assistant({ type: "text", text }, message),
    queue: (prompt, fields = {}) => add("attachment", { attachment: { type: "queued_command", prompt, ...fields } }),
    /** A tool call and its result. `after` holds more blocks for the result's row. */
    call(name, input, content = "Done", { failed = false, after = [], ...fields } = {}) {
      const id = `call-${assistant({}).uuid}`;
      rows.at(-1).message.content = [{ type: "tool_use", id, name, input }];
      return user([{ type: "tool_result", tool_use_id: id, content, is_error: failed }, ...after], fields);
    },
  };
}
