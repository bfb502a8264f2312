import type { DefineCommand } from "../command";

interface CommandFile {
  readonly names: readonly string[];
  readonly load: () => Promise<DefineCommand>;
}

/** In the order of `--help`. */
const COMMAND_FILES: readonly CommandFile[] = [
  { names: ["save", "salvar"], load: async () => (await import("./save")).saveCommand },
  { names: ["resume", "retomar"], load: async () => (await import("./resume")).resumeCommand },
  { names: ["continue"], load: async () => (await import("./continue")).continueCommand },
  { names: ["check"], load: async () => (await import("./check")).checkCommand },
  { names: ["complete"], load: async () => (await import("./complete")).completeCommand },
  { names: ["search", "show", "why", "forget"], load: async () => (await import("./memory")).memoryCommands },
  { names: ["rules"], load: async () => (await import("./rules")).rulesCommand },
  { names: ["list"], load: async () => (await import("./list")).listCommand },
  { names: ["sessions"], load: async () => (await import("./sessions")).sessionsCommand },
  { names: ["extract"], load: async () => (await import("./extract")).extractCommand },
  { names: ["hand-back"], load: async () => (await import("./hand-back")).handBackCommand },
  { names: ["baton"], load: async () => (await import("./baton")).batonCommand },
  { names: ["install", "uninstall"], load: async () => (await import("./install")).installCommands },
  { names: ["doctor"], load: async () => (await import("./doctor")).doctorCommand },
  { names: ["hook", "mcp"], load: async () => (await import("./other-hosts")).otherHostCommands },
  { names: [], load: async () => (await import("./save-or-resume")).saveOrResumeCommand },
];

/** Only the command that the first argument names, so that it starts without the code of the others. Else all. */
export function loadCommands(first: string = ""): Promise<DefineCommand[]> {
  const named = COMMAND_FILES.filter(({ names }) => names.includes(first));
  return Promise.all((named.length > 0 ? named : COMMAND_FILES).map(({ load }) => load()));
}
