import { appendFileSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { extract } from "../../src/features/extract/extract";
import { runGate } from "../../src/features/gate/gate";
import { loadHandoff } from "../../src/features/gate/load-handoff";
import { savePrd as save } from "../../src/features/save/save-prd";
import { roleText } from "../../src/handoff/handoff";
import { parseHandoff } from "../../src/handoff/parse";
import { createPorts } from "../../src/hosts/machine/ports";
import { createScratch, writeTree } from "./scratch";

export const PRD = ".claude/HANDOFF.md";

/** A scratch machine whose project is a repository with one commit. */
export function createProject(files = { "src/cart.js": "export const total = 0;\n" }) {
  const scratch = createScratch();
  scratch.commit(files);
  return scratch;
}

export function portsOn(scratch, variables = {}) {
  return createPorts({ variables: { ...scratch.variables, ...variables } });
}

/** The id of the nth session of a test, as in `00000002-…`. */
export function sessionId(number) {
  return `${String(number).padStart(8, "0")}-0000-4000-8000-000000000000`;
}

/** A Claude Code session on a scratch machine, whose transcript grows with each call. */
export function startSession(
  scratch,
  { id = sessionId(1), cwd = scratch.project, began = Date.now() - 3_600_000 } = {},
) {
  const name = `${id.replace(/[^\w-]/g, "").slice(0, 60)}.jsonl`;
  const transcript = join(scratch.home, ".claude", "projects", cwd.replace(/[^a-z0-9]/gi, "-"), name);
  writeTree(dirname(transcript), { [name]: "" });
  let rows = 0;
  let parentUuid = null;

  const add = (type, content, more = {}) => {
    const uuid = `${name}-${++rows}`;
    const place = { uuid, parentUuid, sessionId: id, cwd, version: "2.1.358", isSidechain: false };
    const timestamp = new Date(began + rows * 1000).toISOString();
    appendFileSync(
      transcript,
      `${JSON.stringify({ type, message: { role: type, content }, ...place, timestamp, ...more })}\n`,
    );
    parentUuid = uuid;
    return session;
  };
  const call = (tool, input, toolUseResult, result = { content: "ok" }) => {
    const callId = `toolu_${rows}`;
    add("assistant", [{ type: "tool_use", id: callId, name: tool, input }]);
    return add("user", [{ type: "tool_result", tool_use_id: callId, ...result }], { toolUseResult });
  };
  const choice = { cwd: scratch.project, transcript };

  const session = {
    id,
    transcript,
    say: (text) => add("user", text, { origin: { kind: "human" }, promptSource: "typed" }),
    reply: (text) => add("assistant", [{ type: "text", text }]),
    command: (command, args) =>
      add("user", `<command-name>${command}</command-name>\n<command-args>${args}</command-args>`, {
        origin: { kind: "human" },
      }),
    edit(...paths) {
      for (const path of paths) call("Edit", { file_path: resolve(cwd, path) }, { filePath: resolve(cwd, path) });
      return session;
    },
    /** Runs a command. With no `output`, the call never gets its result. */
    run: (command, output, { failed = false } = {}) =>
      output === undefined
        ? add("assistant", [{ type: "tool_use", id: "open", name: "Bash", input: { command } }])
        : call("Bash", { command }, {}, { content: output, is_error: failed }),
    reject: (path, words) =>
      call("Edit", { file_path: resolve(cwd, path) }, "Error", {
        is_error: true,
        content: `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${words}`,
      }),
    summary: (text) => add("user", text, { isCompactSummary: true }),
    plan: (plan) => call("ExitPlanMode", { plan }, { plan }),
    task: (taskId, subject, description) =>
      call("TaskCreate", { subject, description }, { task: { id: taskId, subject } }),
    finishTask: (taskId) =>
      call(
        "TaskUpdate",
        { taskId, status: "completed" },
        { success: true, taskId, statusChange: { from: "pending", to: "completed" } },
      ),
    /** Returns a function that takes the conversation back to this point. */
    mark() {
      const marked = parentUuid;
      return () => {
        parentUuid = marked;
        return session;
      };
    },
    extract: (input = {}) => extract(portsOn(scratch), { ...choice, ...input }),
    save: (input = {}) => save(portsOn(scratch), { ...choice, ...input }),
  };
  return session;
}

/** Changes a file of the project, as a person or an agent would. */
export function rewrite(scratch, name, change) {
  const before = scratch.read(name);
  const after = change(before);
  if (after === before) throw new Error(`The change did not apply to ${name}:\n${before}`);
  scratch.write({ [name]: after });
}

/** Writes Markdown right under a heading of the PRD. */
export function writeUnder(scratch, heading, markdown, name = PRD) {
  rewrite(scratch, name, (text) => text.replace(`\n## ${heading}\n`, (line) => `${line}\n${markdown}\n`));
}

export function makeOld(scratch, name = PRD) {
  const anHourAgo = new Date(Date.now() - 3_600_000);
  utimesSync(join(scratch.project, name), anHourAgo, anHourAgo);
}

export function sectionOf(scratch, role, name = PRD) {
  return roleText(parseHandoff(scratch.read(name)), role);
}

export async function findingsOf(scratch, name = PRD) {
  const { handoff, context } = await loadHandoff(portsOn(scratch), { path: resolve(scratch.project, name) });
  return runGate(handoff, context).findings;
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

/** The anchor of each gated item in a published manifest, by its id. */
export function anchorsOf({ manifest_path }) {
  return Object.fromEntries(
    readJson(manifest_path)
      .items.filter(({ gate }) => gate)
      .map(({ id, anchor }) => [id, anchor]),
  );
}
