import { type AnyNode, type CallExpression, type ObjectExpression, parse } from "acorn";

/** A call of `tools.<name>(argument)`. What only running the script would tell is undefined in the argument. */
export interface ScriptCall {
  readonly name: string;
  readonly argument: unknown;
}

type Constants = ReadonlyMap<string, unknown>;

/** The tool calls in a code-mode script, in source order. The script is parsed, never run. */
export function callsInScript(source: string): ScriptCall[] {
  const calls: ScriptCall[] = [];
  const constants = new Map<string, unknown>();
  const visit = (node: AnyNode): void => {
    childrenOf(node).forEach(visit);
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier") {
      constants.set(node.id.name, valueOf(node.init, constants));
    } else if (node.type === "CallExpression") {
      const name = toolName(node, constants);
      if (name !== undefined) calls.push({ name, argument: valueOf(node.arguments[0], constants) });
    }
  };
  try {
    visit(parse(source, { ecmaVersion: "latest", allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true }));
  } catch (error) {
    // Codex could not run a script that does not parse, or nests this deep. Other errors mean that the parser did not load.
    if (error instanceof SyntaxError || error instanceof RangeError) return [];
    throw error;
  }
  return calls;
}

function childrenOf(node: AnyNode): AnyNode[] {
  return (Object.values(node) as unknown[])
    .flat()
    .filter((value): value is AnyNode => typeof value === "object" && value !== null && "type" in value);
}

function toolName({ callee }: CallExpression, constants: Constants): string | undefined {
  if (callee.type !== "MemberExpression") return undefined;
  if (callee.object.type !== "Identifier" || callee.object.name !== "tools") return undefined;
  return keyOf(callee.property, callee.computed, constants);
}

function keyOf(key: AnyNode, computed: boolean, constants: Constants): string | undefined {
  const name = !computed && key.type === "Identifier" ? key.name : valueOf(key, constants);
  return typeof name === "string" ? name : undefined;
}

function valueOf(node: AnyNode | null | undefined, constants: Constants): unknown {
  switch (node?.type) {
    case "Literal":
      return node.value;
    case "Identifier":
      return constants.get(node.name);
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case "TaggedTemplateExpression":
      // In practice the tag is String.raw, around a patch.
      return node.quasi.expressions.length === 0 ? node.quasi.quasis[0]?.value.raw : undefined;
    case "ArrayExpression":
      return node.elements.map((element) => valueOf(element, constants));
    case "ObjectExpression":
      return objectOf(node, constants);
    default:
      return undefined;
  }
}

function objectOf({ properties }: ObjectExpression, constants: Constants): unknown {
  return Object.fromEntries(
    properties.flatMap((property) => {
      if (property.type !== "Property") return [];
      const key = keyOf(property.key, property.computed, constants);
      return key === undefined ? [] : [[key, valueOf(property.value, constants)]];
    }),
  );
}
