// `handoff mcp`: the MCP server on standard input and output.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { currentRuntime } from "../../features/setup/runtime";
import { reasonOf } from "../../platform/errors";
import { createPorts } from "../machine/ports";
import { acceptTool, beginTool, cancelTool, listTool } from "./tools/batons";
import { checkTool, detectTool, resumeTool } from "./tools/handoffs";
import { logItemsTool } from "./tools/log-items";
import { searchTool, whyTool } from "./tools/memory";
import { saveTool } from "./tools/save";

const TOOLS = [
  beginTool,
  listTool,
  acceptTool,
  cancelTool,
  detectTool,
  saveTool,
  checkTool,
  resumeTool,
  logItemsTool,
  searchTool,
  whyTool,
];

/** Returns once the server listens. The process ends when the client closes standard input. */
export function main(args: readonly string[]): Promise<number> {
  const report = (error: unknown): void => void process.stderr.write(`handoff mcp: ${reasonOf(error)}\n`);
  try {
    const { values } = parseArgs({ args: [...args], options: { cwd: { type: "string" } } });
    serveStdio(() => createServer(resolve(values.cwd ?? ".")), { onerror: report });
    return Promise.resolve(0);
  } catch (error) {
    report(error);
    return Promise.resolve(2);
  }
}

function createServer(cwd: string): McpServer {
  const ports = createPorts({ variables: process.env });
  const identity = { name: "handoff", title: "Handoff", version: currentRuntime().version };
  const server = new McpServer(identity, { capabilities: { tools: { listChanged: false } } });
  for (const add of TOOLS) add(server, ports, cwd);
  return server;
}
