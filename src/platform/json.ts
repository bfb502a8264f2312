import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import type * as z from "zod/mini";

export type Parsed<T> = { readonly value: T } | { readonly reason: string };

/** Reads JSON as people edit it, with comments and trailing commas. An empty text is an empty object. */
export function parseEditedJson(text: string): Parsed<unknown> {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    return { reason: "nested too deeply" };
  }
  const [first] = errors;
  if (!first) return { value: value === undefined ? {} : value };
  return { reason: `${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split("\n").length}` };
}

/** Checks a value against a schema, and names the first place where it differs. */
export function conform<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): Parsed<z.output<Schema>> {
  const result = schema.safeParse(value);
  if (result.success) return { value: result.data };
  const [issue] = result.error.issues;
  return {
    reason: issue ? `${issue.path.map(String).join(".") || "the top level"}: ${expectation(issue)}` : "invalid",
  };
}

/** `parseEditedJson`, then `conform`. */
export function parseJsonAs<Schema extends z.ZodMiniType>(schema: Schema, text: string): Parsed<z.output<Schema>> {
  const json = parseEditedJson(text);
  return "value" in json ? conform(schema, json.value) : json;
}

function expectation(issue: z.core.$ZodIssue): string {
  if (issue.code === "invalid_type") return `expected ${issue.expected}`;
  if (issue.code === "invalid_value") return `expected ${issue.values.map(String).join(" or ")}`;
  return issue.code === "custom" ? issue.message : issue.code.replaceAll("_", " ");
}
