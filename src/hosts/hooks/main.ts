// `handoff hook`. It runs on every turn, so `./work` is loaded only when there is some.
import { readSync } from "node:fs";
import { dialectOf } from "../../agents";
import { DEFAULT_AGENT } from "../../agents/default-agent";
import { hooksAreOff, readEvent } from "../../features/hooks/event";
import { readEnvironment } from "../../platform/environment";
import { readSessionNote, writeSessionNote } from "./notes";
import { triage } from "./triage";

/** Always succeeds: to an agent, any other exit code is an error to show or an order to stop. */
export async function main(args: readonly string[]): Promise<number> {
  const environment = readEnvironment(process.env);
  const hook = { agent: optionValue(args, "--agent") ?? DEFAULT_AGENT, event: "unknown" };
  const report = (error: unknown): Promise<void> =>
    import("./work").then(({ logFailure }) => logFailure(environment.stateFolder, hook, error)).catch(console.error);
  try {
    const text = await readInput();
    if (hooksAreOff(environment.variables)) return 0;
    const dialect = dialectOf(hook.agent);
    const input = parseInput(text);
    const event = readEvent(hook.agent, input, optionValue(args, "--cwd") ?? process.cwd());
    if (!event) return 0;
    hook.event = event.kind;

    const { hasWork, note } = triage(environment, event, readSessionNote(environment.stateFolder, event.sessionId));
    try {
      writeSessionNote(environment.stateFolder, note);
    } catch (error) {
      // A full disk must not keep the user's words from a compacted context.
      await report(error);
    }
    if (!hasWork) return 0;

    const reply = await (await import("./work")).work(event, note, { args, input: text });
    if (reply) print(JSON.stringify(dialect.output(reply, input)));
  } catch (error) {
    await report(error);
  }
  return 0;
}

/** On Windows, PowerShell may recode what passes through it, and only ASCII is the same in every code page. */
function print(json: string): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = process.platform === "win32" ? json.replace(/[^ -~]/g, escape) : json;
  process.stdout.on("error", () => undefined).write(`${text}\n`);
}

function optionValue(args: readonly string[], name: string): string | undefined {
  const joined = args.find((arg) => arg.startsWith(`${name}=`));
  return joined?.slice(name.length + 1) ?? (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
}

/** A blocking read spares the start of Node's streams. It fails on a non-blocking pipe that is not yet full. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let chunk = readChunk(); chunk.length > 0; chunk = readChunk()) chunks.push(chunk);
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks).toString("utf8");
}

function readChunk(): Buffer {
  const chunk = Buffer.allocUnsafe(65_536);
  return chunk.subarray(0, readSync(0, chunk));
}

/** The parser's own message would quote the input, which may hold the user's words. */
function parseInput(text: string): Readonly<Record<string, unknown>> {
  try {
    const input: unknown = JSON.parse(text.trim());
    if (typeof input === "object" && input !== null) return input as Readonly<Record<string, unknown>>;
  } catch {
    // Reported below.
  }
  throw new TypeError("Standard input is not a JSON object");
}
