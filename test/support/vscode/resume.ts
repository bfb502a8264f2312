import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./until";

/** Resumes the only handoff from the palette into a stand-in for Claude Code, and returns the briefing that it was given. */
export async function resumeIntoClaude(editor, scratch) {
  const record = join(scratch.folder, "claude-arguments.json");
  editor.addProgram("claude", `require("fs").writeFileSync(${JSON.stringify(record)}, JSON.stringify(process.argv))`);

  await editor.palette("Handoff: Resume Handoff");
  const view = await editor.webview(".confirm");
  await view.getByRole("combobox").click();
  await view.getByRole("option", { name: "Claude Code in a terminal" }).click();
  if (existsSync(record)) throw new Error("The agent started before the user confirmed.");
  await view.getByRole("button", { name: "Resume", exact: true }).click();

  const prompt = await until(() => JSON.parse(readFileSync(record, "utf8")).at(-1), "the agent to start");
  return scratch.read(/\.claude\/\S+\.md/.exec(prompt)[0]);
}
