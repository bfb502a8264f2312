import { isAbsolute, resolve } from "node:path";
import type { CallToolResult, McpServer, StandardSchemaWithJSON, ToolAnnotations } from "@modelcontextprotocol/server";
import * as z from "zod/mini";
import { findAgent } from "../../agents";
import type { Ports } from "../../features/ports";
import { HandoffError } from "../../platform/errors";
import type { Budget } from "../../platform/fill";
import { shorten } from "../../platform/text";
import { describeError } from "../../platform/wording";
import type { Work } from "../../platform/work";
import { redact } from "../../secrets/redact";
import { type Caller, findCaller } from "./caller";
import { replyBudget, trimToFit } from "./reply";

const LONGEST_ERROR = 2000;

/** What a tool is given besides its arguments. */
export interface Call extends Caller {
  readonly ports: Ports;
  /** Absolute, and known to be a folder. */
  readonly cwd: string;
  readonly work: Work;
  /** For the JSON text of the reply. */
  readonly budget: Budget;
}

export interface Tool<Shape extends z.core.$ZodShape> {
  readonly name: string;
  readonly description: string;
  readonly input: Shape;
  readonly readOnly?: boolean;
  run(call: Call, input: z.output<z.ZodMiniObject<Shape>>): Promise<object>;
}

/** Adds a tool to a server whose calls are about `cwd` unless they say otherwise. */
export type AddTool = (server: McpServer, ports: Ports, cwd: string) => void;

export function optional<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description));
}

const PLACE = {
  cwd: optional(z.string(), "A folder of the project. By default, the one that the session was started in."),
  project: optional(z.string(), "An absolute path serves as cwd. A bare name is ignored."),
  workspace: optional(z.string(), "Accepted and ignored."),
};

type Place = z.output<z.ZodMiniObject<typeof PLACE>>;

export function defineTool<Shape extends z.core.$ZodShape>(tool: Tool<Shape>): AddTool {
  const inputSchema = withJsonSchema(z.object({ ...tool.input, ...PLACE }));
  const annotations: ToolAnnotations = {
    readOnlyHint: tool.readOnly ?? false,
    destructiveHint: false,
    openWorldHint: false,
  };

  return (server, ports, serverCwd) => {
    server.registerTool(
      tool.name,
      { description: tool.description, inputSchema, annotations },
      async (input, { mcpReq }) => {
        try {
          const cwd = await folderOf(ports, serverCwd, input as Place);
          // eslint-disable-next-line @typescript-eslint/no-deprecated -- Its successor is empty for the protocol that clients use today.
          const clientName = server.server.getClientVersion()?.name ?? "";
          const caller = await findCaller(ports, serverCwd, {
            meta: mcpReq._meta ?? {},
            clientName,
          });
          const budget = replyBudget(findAgent(caller.agent)?.caller?.mostReplyBytes);
          const call = { ...caller, cwd, budget, ports: insideSession(ports, caller), work: { signal: mcpReq.signal } };
          return resultOf(trimToFit(await tool.run(call, input as z.output<z.ZodMiniObject<Shape>>), budget));
        } catch (error) {
          return {
            isError: true,
            content: [{ type: "text", text: shorten(redact(describeError(error)), LONGEST_ERROR) }],
          };
        }
      },
    );
  };
}

/**
 * `zod/mini` validates, but leaves out the JSON Schema that the SDK asks for.
 * Models send null for what they mean to omit. Allowing it in the schema would take `anyOf`, so it is dropped here.
 */
function withJsonSchema(schema: z.ZodMiniObject): StandardSchemaWithJSON {
  const describe = (): Record<string, unknown> => ({ ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined });
  const withoutNulls = (input: unknown): unknown =>
    Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null));
  return {
    "~standard": {
      ...schema["~standard"],
      validate: (input) => schema["~standard"].validate(withoutNulls(input)),
      jsonSchema: { input: describe, output: describe },
    },
  };
}

async function folderOf({ files }: Ports, serverCwd: string, { cwd, project }: Place): Promise<string> {
  const path = resolve(serverCwd, cwd ?? (project && isAbsolute(project) ? project : "."));
  if ((await files.stat(path))?.kind !== "folder") throw new HandoffError({ code: "not-a-folder", path });
  return path;
}

/** Ports whose environment names the session that is calling now, as that of a command in its shell would. */
function insideSession(ports: Ports, { sessionId }: Caller): Ports {
  const variables = { ...ports.environment.variables, HANDOFF_SESSION_ID: sessionId };
  return { ...ports, environment: { ...ports.environment, variables } };
}

function resultOf(data: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(data) }], structuredContent: { ...data } };
}
