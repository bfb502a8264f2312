import { join } from "node:path";
import { createInterface } from "node:readline";
import { POINTERS } from "./clients";
import { startClient } from "./machine";

export const useClaudeFolder = (machine) => (machine.variables.CLAUDE_CONFIG_DIR = join(machine.home, "claude config"));

/** One Claude Code process, driven as its SDK drives it. It allows what it is asked, and lists that in `asked`. */
export function startClaude(machine, args = []) {
  const streams = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const permissions = ["--permission-mode", "default", "--permission-prompt-tool", "stdio"];
  const { child, finished } = startClient(
    machine,
    "claude",
    ["--print", ...streams, ...permissions, ...args],
    POINTERS["claude-code"](machine).variables,
  );
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const asked = [];
  let endTurn;

  createInterface({ input: child.stdout }).on("line", (line) => {
    const { type, request, request_id, session_id } = JSON.parse(line);
    if (type === "result") endTurn(session_id);
    if (type !== "control_request") return;
    asked.push(request.tool_name);
    const response = { behavior: "allow", updatedInput: request.input };
    send({ type: "control_response", response: { subtype: "success", request_id, response } });
  });

  const session = {
    asked,
    id: undefined,
    /** Types a prompt, plays the model's replies, and returns the requests that the turn made. */
    say: (content, script = []) =>
      machine.model.during(script, async () => {
        const turn = new Promise((resolve) => (endTurn = resolve));
        send({ type: "user", message: { role: "user", content } });
        session.id = await Promise.race([turn, finished]);
      }),
    quit() {
      child.stdin.end();
      return finished;
    },
  };
  return session;
}
