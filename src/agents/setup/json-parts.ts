import { getNodeValue, type JSONPath, type Node } from "jsonc-parser";
import { parseEditedJson } from "../../platform/json";
import { addMember, isBare, nodeAt, removeMember, replaceValue } from "./json-edits";
import { callsLauncher, type ServerCommand } from "./launcher";
import { type Part, refuse } from "./part";

/** The text of an object that can be edited, whatever was there. */
function editable(file: string, text: string | undefined): string {
  if (!text?.trim()) return "{}\n";
  const parsed = parseEditedJson(text);
  if ("reason" in parsed) refuse(file, parsed.reason);
  const root = nodeAt(text, []);
  if (!root) return `${text.trimEnd()}\n{}\n`;
  return root.type === "object" ? text : refuse(file, "the top level: expected object");
}

/** Undefined when absent. With a repeated key, agents read the last and edits would reach the first. */
function containerAt(file: string, text: string, path: JSONPath, type: "object" | "array"): Node | undefined {
  const node = nodeAt(text, path);
  if (node && node.type !== type) refuse(file, `${path.join(".")}: expected ${type}`);
  const namesakes = node?.parent?.parent?.children?.filter(({ children }) => children?.[0]?.value === path.at(-1));
  if (namesakes && namesakes.length > 1) refuse(file, `${path.join(".")}: given twice`);
  return node;
}

function withMember(text: string, path: JSONPath, key: string, value: unknown): string {
  return nodeAt(text, [...path, key]) ? text : addMember(text, path, key, value);
}

function withoutIfBare(text: string, path: JSONPath, original: string | undefined): string {
  return isBare(text, path) && !nodeAt(original ?? "", path) ? removeMember(text, path) : text;
}

function unlessNothingLeft(text: string, original: string | undefined): string | undefined {
  return text.trim() === "{}" && (original === undefined || /^[\s{}]*$/.test(original)) ? original : text;
}

function valueAt(text: string, path: JSONPath): unknown {
  const node = nodeAt(text, path);
  return node && getNodeValue(node);
}

/** Where an agent's settings list their MCP servers, and how an entry names its command. */
export interface ServerLayout {
  readonly key: string;
  readonly fieldsOf: (server: ServerCommand) => Readonly<Record<string, unknown>>;
}

const USUAL_LAYOUT: ServerLayout = { key: "mcpServers", fieldsOf: ({ command, args }) => ({ command, args }) };

/** The server named `handoff`. Whatever else the user puts in that entry stays. */
export function jsonServerPart(
  path: string,
  server: ServerCommand,
  extra: object = {},
  { key, fieldsOf }: ServerLayout = USUAL_LAYOUT,
): Part {
  const entry = [key, "handoff"];
  const fields = fieldsOf(server);
  const state: Part["state"] = (given) => {
    const text = editable(path, given);
    containerAt(path, text, [key], "object");
    if (!nodeAt(text, entry)) return "absent";
    const words = Object.keys(fields).flatMap((field) => valueAt(text, [...entry, field]));
    if (!words.some(callsLauncher)) return "foreign";
    return JSON.stringify(words) === JSON.stringify([server.command, ...server.args]) ? "installed" : "outdated";
  };
  return {
    kind: "mcp",
    path,
    state,
    add(given) {
      const text = withMember(editable(path, given), [], key, {});
      if (state(text) === "absent") return addMember(text, [key], "handoff", { ...extra, ...fields });
      return Object.entries(fields).reduce(
        (edited, [field, value]) => replaceValue(withMember(edited, entry, field, []), [...entry, field], value),
        text,
      );
    },
    remove: (text, original) => unlessNothingLeft(withoutIfBare(removeMember(text, entry), [key], original), original),
  };
}

export interface HookEntry {
  readonly event: string;
  readonly matcher?: string;
  /** In the agent's own unit. */
  readonly timeout: number;
  /** For an agent that can be told which shell runs the command. */
  readonly shell?: "powershell";
}

/** `hooks.<event>[].hooks[]`, the shape that most agents share. In the `flat` shape, `hooks.<event>[]` under a `version`. */
export function jsonHooksPart(
  path: string,
  command: string,
  entries: readonly HookEntry[],
  shape: "grouped" | "flat" = "grouped",
): Part {
  const isFlat = shape === "flat";
  const ours = (text: string, event: string): JSONPath[] =>
    (containerAt(path, text, ["hooks", event], "array")?.children ?? [])
      .flatMap((_, group) => {
        if (isFlat) return [["hooks", event, group]];
        const handlers = ["hooks", event, group, "hooks"];
        return (nodeAt(text, handlers)?.children ?? []).map((_, index) => [...handlers, index]);
      })
      .filter((handler) => callsLauncher(valueAt(text, [...handler, "command"])));
  const commandsOf = (text: string, event: string): unknown[] =>
    ours(text, event).map((handler) => valueAt(text, [...handler, "command"]));

  const addEntry = (text: string, { event, matcher, timeout, shell }: HookEntry): string => {
    const [known] = ours(text, event);
    if (known) return replaceValue(text, [...known, "command"], command);
    const group = isFlat ? { command, timeout } : { matcher, hooks: [{ type: "command", command, timeout, shell }] };
    return addMember(withMember(text, ["hooks"], event, []), ["hooks", event], undefined, group);
  };
  const removeHandler = (text: string, handler: JSONPath): string => {
    const rest = removeMember(text, handler);
    return !isFlat && isBare(rest, handler.slice(0, -1)) ? removeMember(rest, handler.slice(0, -2)) : rest;
  };

  return {
    kind: "hooks",
    path,
    state(given) {
      const text = editable(path, given);
      containerAt(path, text, ["hooks"], "object");
      const found = entries.map(({ event }) => commandsOf(text, event));
      if (found.flat().length === 0) return "absent";
      return found.every((commands) => commands.includes(command)) ? "installed" : "outdated";
    },
    add(given) {
      const text = isFlat ? withMember(editable(path, given), [], "version", 1) : editable(path, given);
      return entries.reduce(addEntry, withMember(text, [], "hooks", {}));
    },
    remove(given, original) {
      const removeEntry = (text: string, { event }: HookEntry): string =>
        withoutIfBare(ours(text, event).reduceRight(removeHandler, text), ["hooks", event], original);
      const rest = withoutIfBare(entries.reduce(removeEntry, given), ["hooks"], original);
      const dropsVersion =
        isFlat && !nodeAt(rest, ["hooks"]) && nodeAt(rest, ["version"]) && !nodeAt(original ?? "", ["version"]);
      return unlessNothingLeft(dropsVersion ? removeMember(rest, ["version"]) : rest, original);
    },
  };
}

/** A JSON file of hooks that holds only Handoff's, for an agent that reads a folder of them. */
export function ownHooksFilePart(path: string, content: object): Part {
  const wanted = `${JSON.stringify(content, undefined, 2)}\n`;
  const commandsIn = (text: string): unknown[] =>
    (nodeAt(editable(path, text), ["hooks"])?.children ?? []).flatMap(({ children }) =>
      (children?.[1]?.children ?? []).map((handler) => (getNodeValue(handler) as { bash?: unknown } | null)?.bash),
    );
  return {
    kind: "hooks",
    path,
    state(text) {
      if (text === undefined) return "absent";
      if (text === wanted) return "installed";
      const commands = commandsIn(text);
      return commands.length > 0 && commands.every(callsLauncher) ? "outdated" : "foreign";
    },
    add: () => wanted,
    remove: () => undefined,
  };
}
