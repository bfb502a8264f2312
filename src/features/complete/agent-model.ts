// The client that the user is logged in to, as a model that answers one question at a time.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { AGENTS } from "../../agents";
import type { Agent } from "../../agents/agent";
import type { Environment, System } from "../../platform/environment";
import { type Failure, HandoffError, orNothing } from "../../platform/errors";
import { findProgram, runProgram } from "../../platform/programs";
import { oneLine, shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";
import type { AgentId } from "../../sessions/session";
import { OFF_SWITCH } from "../hooks/event";
import { estimateTokens, type LanguageModel } from "./language-model";

type Cause = Extract<Failure, { code: "agent-failed" }>["cause"];

export const DEFAULT_TIMEOUT_SECONDS = 600;
/** Less than any of these clients' models take. */
const INPUT_TOKENS = 100_000;
const LONGEST_DETAIL = 300;

const CAUSES: readonly (readonly [Cause, RegExp])[] = [
  ["too-old", /(?:unknown|unexpected|unrecognized) (?:option|argument|feature|flag)/i],
  [
    "quota",
    /quota|(?:rate|usage|session|weekly)[ _-]?limit|limit reached|hit your limit|credit balance|too many requests|\b429\b/i,
  ],
  ["logged-out", /log ?in\b|logged in|sign in|authenticat|unauthori[sz]ed|auth method|api[ _-]?key|\b401\b/i],
];

/** The agents on this machine that can complete a handoff, with the `preferred` one first. */
export async function installedCompleters(environment: Environment, preferred?: AgentId): Promise<Agent[]> {
  const found = await Promise.all(
    AGENTS.map(async ({ headless }) => headless && findProgram(headless.program, environment)),
  );
  return AGENTS.filter((_, index) => found[index]).sort(
    (a, b) => Number(b.id === preferred) - Number(a.id === preferred),
  );
}

/** Each question is a new run, outside the project and with hooks off. `ask` throws `agent-failed`. */
export function agentModel(
  { files, environment }: Pick<System, "files" | "environment">,
  { name, headless }: Agent,
  timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS,
): LanguageModel {
  const failure = (cause: Cause, detail?: string): HandoffError =>
    new HandoffError({ code: "agent-failed", agent: name, cause, detail });
  return {
    maxInputTokens: INPUT_TOKENS,
    countTokens: (text) => Promise.resolve(estimateTokens(text)),
    async ask(input, { signal } = {}) {
      const program = headless && (await findProgram(headless.program, environment));
      if (!program) throw failure("missing");
      const [cwd, within] = [join(environment.tempFolder, `handoff-run-${randomUUID()}`), environment.tempFolder];
      const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
      try {
        for (const [file, text] of Object.entries({ ".keep": "", ...headless.files }))
          await files.write(join(cwd, file), text, { within, private: true });
        const variables = {
          ...withoutCaller(environment.variables),
          ...headless.variables,
          PWD: cwd,
          [OFF_SWITCH]: "off",
        };
        const run = { cwd, variables, input, signal: AbortSignal.any([timeout, ...(signal ? [signal] : [])]) };
        const { code, stdout, stderr } = await runProgram(
          { ...program, args: [...program.args, ...headless.args] },
          run,
        );
        const answer = code === 0 ? (headless.answerIn ? headless.answerIn(stdout) : stdout) : undefined;
        if (answer?.trim()) return answer;
        // Some clients print the question back, which may hold any of the words that tell a cause.
        const lines = `${stdout}\n${stderr}`
          .split(/\r?\n/)
          .filter((line) => line.trim() && !input.includes(line.trim()));
        const [cause = "other", sign] = CAUSES.find(([, pattern]) => lines.some((line) => pattern.test(line))) ?? [];
        const said = lines.findLast((line) => sign?.test(line) ?? true);
        throw failure(cause, said && shorten(redact(oneLine(said)), LONGEST_DETAIL));
      } catch (error) {
        throw timeout.aborted && error === timeout.reason ? failure("timeout") : error;
      } finally {
        await orNothing(files.remove(cwd, { within }));
      }
    },
  };
}

/** Started from an agent's shell, the run must not pass for that agent's session. */
function withoutCaller(variables: Environment["variables"]): Environment["variables"] {
  const inherited = new Set(AGENTS.flatMap(({ caller }) => caller?.shellVariables ?? []));
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !inherited.has(name)));
}
