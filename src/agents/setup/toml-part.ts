import { parse, stringify, TomlError, type TomlTable } from "smol-toml";
import { reasonOf } from "../../platform/errors";
import { lineBreakOf } from "../../platform/text";
import { callsLauncher, type ServerCommand } from "./launcher";
import { type Part, refuse } from "./part";

const OUR_HEADER = /^\[ ?mcp_servers\.["']?handoff["']? ?[.\]]/;

function read(path: string, text: string): TomlTable {
  try {
    return parse(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    const reason = reasonOf(error).split("\n", 1).join("");
    return refuse(path, error instanceof TomlError ? `${reason} on line ${error.line}` : reason);
  }
}

/** Handoff's server, and everything else in a form that can be compared. */
function split(path: string, text: string): { readonly server?: TomlTable; readonly rest: string } {
  const { mcp_servers: servers = {}, ...settings } = read(path, text);
  if (typeof servers !== "object" || Array.isArray(servers)) refuse(path, "mcp_servers: expected a table");
  const { handoff, ...others } = servers as TomlTable;
  return { server: handoff as TomlTable | undefined, rest: stringify({ settings, others }) };
}

/** Drops Handoff's tables, each with the blank line before it. Comments stay. */
function withoutOurTables(text: string): string {
  const kept: string[] = [];
  let inOurs = false;
  for (const line of text.split(/(?<=\n)/)) {
    const words = line.trim();
    if (words.startsWith("[")) {
      inOurs = OUR_HEADER.test(words);
      if (inOurs && kept.at(-1)?.trim() === "") kept.pop();
    }
    if (!inOurs || words === "" || words.startsWith("#")) kept.push(line);
  }
  return kept.join("");
}

/** `[mcp_servers.handoff]`, edited as text so that comments survive, and parsed again to prove that nothing else moved. */
export function tomlServerPart(path: string, server: ServerCommand, extra: object): Part {
  const verified = (before: string, after: string, holdsServer: boolean): string => {
    const cannot = (): never => refuse(path, "mcp_servers is not written as [mcp_servers.<name>] tables");
    try {
      const result = split(path, after);
      return result.rest === split(path, before).rest && Boolean(result.server) === holdsServer ? after : cannot();
    } catch {
      return cannot();
    }
  };
  return {
    kind: "mcp",
    path,
    state(text = "") {
      const found = split(path, text).server;
      if (!found) return "absent";
      const words = [found.command, found.args].flat();
      if (!words.some(callsLauncher)) return "foreign";
      return JSON.stringify(words) === JSON.stringify([server.command, ...server.args]) ? "installed" : "outdated";
    },
    add(text = "") {
      const found = split(path, text).server;
      const rest = found ? withoutOurTables(text) : text;
      const gap = rest === "" ? "" : rest.endsWith("\n") ? "\n" : "\n\n";
      const table = stringify({ mcp_servers: { handoff: { ...server, ...extra, ...found, ...server } } });
      return verified(text, rest + `${gap}${table.trimEnd()}\n`.replaceAll("\n", lineBreakOf(text)), true);
    },
    remove(text, original) {
      const rest = verified(text, withoutOurTables(text), false);
      return rest.trim() === (original ?? "").trim() ? original : rest;
    },
  };
}
