// Reads a transcript for the replay. It shares no code with Handoff's readers, so their faults cannot hide in the score.
//
// A row gives events: { user }, { agent }, { call: { input, files, command } }, { cut: true } or { summary }.

const textsOf = (content) =>
  typeof content === "string" ? [content] : (content ?? []).flatMap((block) => block.text ?? []);

/** A client's own text comes in a tag or in brackets, and a plan that it passes on was written by the agent. */
const NOT_TYPED = /^\s*(?:<[a-z_-]+[ >]|\[Request interrupted|Implement the following plan:)/;
const typed = (texts) => texts.filter((text) => text.trim() && !NOT_TYPED.test(text)).map((user) => ({ user }));

function call(given) {
  const input = typeof given === "string" ? given.replaceAll("\\n", "\n") : JSON.stringify(given ?? {});
  const patched = [...input.matchAll(/\*\*\* (?:Add|Update) File: ([^\n\\"]+)/g)].map(([, path]) => path);
  const command = given?.command ?? given?.cmd ?? /\bcmd"?:\s*"([^"]*)/.exec(input)?.[1];
  const file = given?.file_path ?? (given?.pattern === undefined ? given?.path : undefined);
  return { call: { input, files: [...patched, ...(file ? [file] : [])], command: [command ?? ""].flat().at(-1) } };
}

function claudeCode({ type, subtype, message, isMeta, isSidechain, isCompactSummary }) {
  if (isSidechain || isMeta) return [];
  if (subtype === "compact_boundary") return [{ cut: true }];
  if (isCompactSummary) return [{ summary: textsOf(message.content).join("\n") }];
  if (type === "user") return typed(textsOf(message?.content));
  if (type !== "assistant" || !Array.isArray(message?.content)) return [];
  return message.content.flatMap((block) =>
    block.type === "tool_use" ? call(block.input) : block.text ? { agent: block.text } : [],
  );
}

function codex({ type, payload }) {
  if (type === "compacted") return [{ cut: true }, { summary: payload.message ?? "" }];
  if (payload.type === "user_message") return typed([payload.message]);
  if (payload.item?.type === "UserMessage") return typed(textsOf(payload.item.content));
  if (type !== "response_item") return [];
  if (payload.role === "assistant") return [{ agent: textsOf(payload.content).join("\n") }];
  if (payload.type === "function_call") return [call(parsed(payload.arguments))];
  return payload.type === "custom_tool_call" ? [call(payload.input)] : [];
}

function copilot({ type, data }) {
  if (type === "session.compaction_complete" && data.success)
    return [{ cut: true }, { summary: data.summaryContent ?? "" }];
  if (type === "user.message") return typed([data.content]);
  if (type === "assistant.message" && data.content) return [{ agent: data.content }];
  return type === "tool.execution_start" ? [call(data.arguments)] : [];
}

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The session's folder, and its events, each with the index of its line. */
export function readEvents(lines) {
  const rows = lines.map((line) => parsed(line) ?? {});
  const cwd = rows.map((row) => row.cwd ?? row.payload?.cwd ?? row.data?.context?.cwd).find(Boolean);
  const events = rows.flatMap((row, line) => {
    const read = row.payload ? codex : row.data && row.type?.includes(".") ? copilot : claudeCode;
    return read(row).map((event) => ({ ...event, line }));
  });
  return { cwd, events };
}
