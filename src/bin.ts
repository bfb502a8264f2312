#!/usr/bin/env node
// The `handoff` command. It loads only the host that was asked for, because hooks run on every turn.

async function run(args: readonly string[]): Promise<number> {
  const at = args[0] === "--cwd" ? 2 : Number(args[0]?.startsWith("--cwd=") ?? false);
  const command = args[at];
  const rest = args.toSpliced(at, 1);
  const wantsHelp = rest.includes("--help") || rest.includes("-h");
  if (command === "hook" && !wantsHelp) return (await import("./hosts/hooks/main")).main(rest);
  if (command === "mcp" && !wantsHelp) return (await import("./hosts/mcp/main")).main(rest);
  return (await import("./hosts/cli/main")).main(args);
}

void run(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
