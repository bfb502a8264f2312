// What an agent's commands did to the history: commits, the undoing of work, and new pull requests and issues.
import type { EntryContent, Run } from "../session";
import {
  type ShellCommand,
  invocationsIn,
  joinPath,
  optionValue,
  PLAIN_TOOLS,
  type ShellCall,
  spell,
} from "./shell-call";

export type GitStep = { readonly command: string } & (
  | { readonly kind: "commit"; readonly sha?: string; readonly subject: string; readonly amends: boolean }
  /** `landedOn` is the commit that git said it moved to. */
  | { readonly kind: "reset"; readonly target: string; readonly landedOn?: string }
  | { readonly kind: "revert"; readonly target: string }
  | { readonly kind: "discard"; readonly paths: readonly string[] }
  | { readonly kind: "made"; readonly ref: string; readonly title: string }
  | { readonly kind: "switch" | "push" }
);

const COMMIT_REPORT = /^\[[^\]\n]{1,300} ([\da-f]{7,64})\] (.*)$/gm;
const NO_COMMIT = /nothing (?:added )?to commit|no changes added|^(?:fatal|error):|hook failed|script failed/m;
const ADDRESS = /https?:\/\/[^\s"'\\)]{1,300}\/(?:pull|issues|merge_requests|releases\/tag|discussions)\/[\w.-]+/g;

const TICKET = /"(?:identifier|key)\\?": ?\\?"([A-Z][A-Z\d]{0,15}-\d{1,9})/;

/** In the order of the line. */
export function gitStepsOf(call: ShellCall): GitStep[] {
  if (!/git|commit|\b(?:gh|glab|gt) /.test(call.command)) return [];
  const line = invocationsIn(call.command);
  if (line.every(onlyLooks)) return [];
  const output = call.output();
  const reports = [...output.matchAll(COMMIT_REPORT)].map(([, sha, subject = ""]) => ({
    sha,
    subject: subject.trimEnd(),
  }));
  const addresses = [...new Set(output.match(ADDRESS))];
  const steps = line.flatMap((invocation): GitStep[] => {
    const [task, ...args] = gitArguments(invocation) ?? [];
    if (task === "commit" && !args.includes("--dry-run")) return commitOf(call, args, reports.shift(), output);
    if (task === "revert") reports.shift();
    if (task)
      return call.succeeded === false && !output.includes("HEAD is now at")
        ? []
        : stepOf(task, args, invocation, output);
    const creates = /^(?:gh|glab)$/.test(invocation.program) && invocation.args[1] === "create";
    const ref = creates && !output.includes("already exists") ? addresses.shift() : undefined;
    const title = optionValue(invocation.args, /^(?:-t|--title)$/) ?? "";
    return ref
      ? [{ kind: "made", command: spell([invocation.program, ...invocation.args.slice(0, 2)]), ref, title }]
      : [];
  });
  // A script or another tool may commit, and a loop commits more than once.
  const maker = line.findLast((one) => !PLAIN_TOOLS.has(one.program) || gitArguments(one)?.[0] === "commit");
  const others = maker
    ? reports.map((report): GitStep => ({ kind: "commit", command: maker.program, amends: false, ...report }))
    : [];
  return [...steps, ...others];
}

/** The thing that a tool which is not a shell says it created. */
export function madeByTool(tool: string, title: string, output: () => string): GitStep[] {
  if (!/create_?(?:jira_?)?(?:issue|pull_?request|merge_?request)$/i.test(tool)) return [];
  const ref = TICKET.exec(output())?.[1] ?? output().match(ADDRESS)?.[0];
  return ref ? [{ kind: "made", command: tool, ref, title }] : [];
}

/** A step as an entry of the LOG. Switches and pushes only help to read the other steps. */
export function runOfStep(step: GitStep): Extract<EntryContent, { kind: "run" }> | undefined {
  const run = (kind: Run["kind"], ...output: (string | undefined)[]): ReturnType<typeof runOfStep> => ({
    kind: "run",
    run: { kind, outcome: "passed" },
    command: step.command,
    output: output.filter(Boolean).join(" "),
  });
  if (step.kind === "commit") return run("commit", step.sha, step.subject);
  if (step.kind === "made") return run("made", step.ref, step.title);
  return step.kind === "switch" || step.kind === "push" ? undefined : run("undo");
}

/** Most calls of git are of this kind, and their output is bulky. */
function onlyLooks(invocation: ShellCommand): boolean {
  const [task] = gitArguments(invocation) ?? [];
  if (task !== undefined) return /^(?:diff|log|show|status|blame|grep)$/.test(task);
  return PLAIN_TOOLS.has(invocation.program) && !invocation.args.includes("create");
}

/** What follows `git` and its own options. Any program that takes `git …` as its first arguments is a wrapper. */
function gitArguments({ program, args }: ShellCommand): readonly string[] | undefined {
  const wrapped = PLAIN_TOOLS.has(program) ? -1 : args.slice(0, 4).indexOf("git");
  if (program !== "git" && wrapped < 0) return undefined;
  const own = args.slice(wrapped + 1);
  const task = own.findIndex((arg, index) => !arg.startsWith("-") && !/^-[cC]$/.test(own[index - 1] ?? ""));
  return task < 0 ? undefined : own.slice(task);
}

/** The commit that git reported, else the one that a quiet and successful call asked for. */
function commitOf(
  call: ShellCall,
  args: readonly string[],
  report: { sha?: string; subject: string } | undefined,
  output: string,
): GitStep[] {
  const amends = args.includes("--amend");
  const step = { kind: "commit", command: amends ? "git commit --amend" : "git commit", amends } as const;
  if (report) return [{ ...step, ...report }];
  if (call.succeeded !== true || NO_COMMIT.test(output)) return [];
  const subject =
    optionValue(args, /^(?:-[a-z]{0,4}m|--message)$/)
      ?.split("\n", 1)[0]
      ?.trim() ?? "";
  return subject || call.sha || amends ? [{ ...step, subject, ...(call.sha && { sha: call.sha }) }] : [];
}

function stepOf(task: string, args: readonly string[], { folder }: ShellCommand, output: string): GitStep[] {
  const command = spell(["git", task, ...args]);
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const [target = "HEAD"] = operands;
  const discard = (paths: readonly string[]): GitStep[] =>
    paths.length > 0 ? [{ kind: "discard", command, paths: paths.map((path) => joinPath(folder, path)) }] : [];
  const isPath = (word: string): boolean => word === "." || /\.[a-z]\w{0,9}$/i.test(word);
  switch (task) {
    case "reset":
      if (args.includes("--") || operands.some(isPath) || operands.length > 1) return [];
      if (target === "HEAD") return args.includes("--hard") ? discard(["."]) : [];
      return [{ kind: "reset", command, target, landedOn: /HEAD is now at ([\da-f]{7,64})/.exec(output)?.[1] }];
    case "revert":
      return operands.map((one) => ({ kind: "revert", command, target: one }));
    case "restore":
      return args.some((arg) => /^(?:--staged|-S|--source|-s$|--ours|--theirs)/.test(arg)) ? [] : discard(operands);
    case "checkout": {
      const paths = args.includes("--") ? args.slice(args.indexOf("--") + 1) : operands.filter(isPath);
      if (paths.length === 0) return [{ kind: "switch", command }];
      // Taking a file from another commit, or from one side of a merge, throws no attempt away.
      const isFromHead = operands.every((word) => word === "HEAD" || paths.includes(word));
      return isFromHead && !args.some((arg) => /^--(?:ours|theirs)$/.test(arg)) ? discard(paths) : [];
    }
    case "switch":
    case "push":
      return [{ kind: task, command }];
    default:
      return [];
  }
}
