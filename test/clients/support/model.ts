import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { PROTOCOLS } from "./protocols";

const TOOL_CALL_MS = 500;
const SUMMARY = "<state_snapshot><summary>Some work was done on the shop.</summary></state_snapshot>";

/** Every string in a conversation, as the model would see it. */
function wordsIn(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(wordsIn).join("\n") : "";
}

/**
 * A scripted model on loopback. `script` queues replies: a text, `{ tool, input }`, or a function of the request's
 * words that gives either. A request that offers no tools is a side call, such as for a title, and takes none.
 */
export async function startModel() {
  const replies = [];
  const requests = [];
  let count = 0;
  let whole = "";
  let tools = [];

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    const protocol = Object.entries(PROTOCOLS).find(([end]) => path.endsWith(end))?.[1];
    const body = await readBody(request);
    let answer = { input_tokens: 1_000, totalTokens: 1_000, data: [], models: [] };
    if (protocol) {
      const json = JSON.parse(body);
      const words = wordsIn(json.messages ?? json.input ?? json.contents);
      const isTurn = json.tools?.length > 0 || words.includes("BEGIN HANDOFF");
      if (isTurn) requests.push(words);
      if (isTurn) [whole, tools] = [wordsIn(json), json.tools ?? []];
      const next = isTurn ? (replies.shift() ?? "Done.") : SUMMARY;
      const reply = typeof next === "function" ? await next(words) : next;
      if (reply.status) {
        response.writeHead(reply.status, { "content-type": "application/json" });
        return response.end(
          JSON.stringify({ type: "error", error: { type: reply.type, code: reply.status, message: reply.message } }),
        );
      }
      // Copilot CLI writes its transcript a moment late, which no real model is quick enough to notice.
      if (reply.tool) await sleep(TOOL_CALL_MS);
      answer = protocol(typeof reply === "string" ? { text: reply } : reply, ++count, json);
    }
    const streams = Array.isArray(answer);
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    response.end(streams ? answer.join("") : JSON.stringify(answer));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The last request with its system prompt and tools. */
    lastWholeRequest: () => whole,
    /** The names of the tools that the last request offered. */
    lastTools: () =>
      tools.flatMap((tool) => tool.functionDeclarations ?? tool).flatMap((tool) => (tool.function ?? tool).name ?? []),
    /** Plays the replies while `act` runs, and returns the words of each request made meanwhile. */
    async during(script, act) {
      replies.splice(0, replies.length, ...script);
      requests.length = 0;
      await act();
      return [...requests];
    },
  };
}
