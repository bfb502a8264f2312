import { t } from "@vscode/l10n";
import { createInterface } from "node:readline/promises";

export interface Choice<Value> {
  readonly label: string;
  readonly value: Value;
}

/** Results go to standard output; remarks and questions go to standard error. */
export interface Terminal {
  /** Whether a person is there to answer. */
  readonly interactive: boolean;
  print(...lines: string[]): void;
  remark(...lines: string[]): void;
  json(value: unknown): void;
  /** Undefined when the person gives no answer. */
  choose<Value>(question: string, choices: readonly Choice<Value>[]): Promise<Value | undefined>;
  confirm(question: string): Promise<boolean>;
}

/** Transcripts and handoffs are untrusted, and a terminal obeys control characters. */
function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

export function createTerminal(): Terminal {
  const writeTo = (stream: NodeJS.WriteStream, lines: readonly string[]): void => {
    if (lines.length > 0) stream.write(`${printable(lines.join("\n"))}\n`);
  };
  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on("error", () => undefined);

  return {
    interactive: process.stdin.isTTY && process.stderr.isTTY,
    print: (...lines) => writeTo(process.stdout, lines),
    remark: (...lines) => writeTo(process.stderr, lines),
    json: (value) => void process.stdout.write(`${JSON.stringify(value, null, 2)}\n`),

    async choose(question, choices) {
      writeTo(process.stderr, [question, ...choices.map(({ label }, index) => `  ${index + 1}. ${label}`)]);
      for (;;) {
        const answer = await ask(t("Type a number, or press Enter to cancel:"));
        const choice = choices[Number(answer) - 1];
        if (answer === "" || choice) return choice?.value;
      }
    },

    confirm: async (question) => /^(?:y|yes|s|sim|是)$/i.test(await ask(`${question} [y/N]`)),
  };
}

/** Ctrl+C and Ctrl+D give no answer. */
async function ask(prompt: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => reader.once("close", () => resolve("")));
  try {
    return (await Promise.race([reader.question(`${printable(prompt)} `).catch(() => ""), closed])).trim();
  } finally {
    reader.close();
  }
}
