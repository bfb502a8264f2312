// Just enough of each vendor's streaming API for a reply that is one text or one tool call.

const event = (data, name = data.type) => `${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`;

function anthropic({ text, tool, input }, id, request) {
  const usage = { input_tokens: 1_000, output_tokens: 10 };
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: request.model, content: [], usage };
  const block = tool ? { type: "tool_use", id: `toolu_${id}`, name: tool, input: {} } : { type: "text", text: "" };
  const delta = tool ? { type: "input_json_delta", partial_json: JSON.stringify(input) } : { type: "text_delta", text };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ].map((data) => event(data));
}

function responses({ text, tool, namespace, input }, id) {
  const item = tool
    ? { type: "function_call", call_id: `call_${id}`, name: tool, namespace, arguments: JSON.stringify(input) }
    : { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] };
  const usage = { input_tokens: 1_000, output_tokens: 10, total_tokens: 1_010 };
  return [
    { type: "response.created", response: { id: `resp_${id}` } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: `resp_${id}`, usage } },
  ].map((data) => event(data));
}

function chatCompletions({ text, tool, input }, id, request) {
  const call = {
    index: 0,
    id: `call_${id}`,
    type: "function",
    function: { name: tool, arguments: JSON.stringify(input) },
  };
  const message = { role: "assistant", ...(tool ? { tool_calls: [call] } : { content: text }) };
  const usage = { prompt_tokens: 1_000, completion_tokens: 10, total_tokens: 1_010 };
  const choice = { index: 0, finish_reason: tool ? "tool_calls" : "stop" };
  const head = { id: `chat_${id}`, model: request.model, created: 0, usage };
  if (!request.stream) return { ...head, object: "chat.completion", choices: [{ ...choice, message }] };
  return [
    event({ ...head, object: "chat.completion.chunk", choices: [{ ...choice, delta: message }] }),
    "data: [DONE]\n\n",
  ];
}

function gemini({ text, tool, input }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  return {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: 1_000, candidatesTokenCount: 10, totalTokenCount: 1_010 },
  };
}

/** By the end of the path. Each returns a list of server-sent events, or one JSON body. */
export const PROTOCOLS = {
  "/messages": anthropic,
  "/responses": responses,
  "/chat/completions": chatCompletions,
  ":streamGenerateContent": (reply) => [event(gemini(reply))],
  ":generateContent": gemini,
};
