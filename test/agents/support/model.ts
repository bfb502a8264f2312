import { createServer } from "node:http";
import { text as readBody } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { PROTOCOLS } from "./protocols";

export const SUMMARY = "<state_snapshot><summary>Some work was done on the shop.</summary></state_snapshot>";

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

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname;
    const protocol = Object.entries(PROTOCOLS).find(([end]) => path.endsWith(end))?.[1];
    const body = await readBody(request);
    let answer = { input_tokens: 1_000, totalTokens: 1_000, data: [], models: [] };
    if (protocol) {
      const json = JSON.parse(body);
      const words = wordsIn(json.messages ?? json.input ?? json.contents);
      const isTurn = json.tools?.length > 0;
      if (isTurn) requests.push(words);
      const next = isTurn ? (replies.shift() ?? "Done.") : SUMMARY;
      const reply = typeof next === "function" ? await next(words) : next;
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
    /** Plays the replies while `act` runs, and returns the words of each request made meanwhile. */
    async during(script, act) {
      replies.splice(0, replies.length, ...script);
      requests.length = 0;
      await act();
      return [...requests];
    },
  };
}
