import { asObject, asObjects, asString, type JsonObject } from "../../platform/fields";

/** The blocks of a row's message. A plain string is one text block. */
export function blocksOf(row: JsonObject): JsonObject[] {
  return asBlocks(asObject(row.message).content);
}

export function asBlocks(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : asObjects(content);
}

export function textsOf(blocks: readonly JsonObject[]): string[] {
  return blocks.filter((block) => block.type === "text").map((block) => asString(block.text) ?? "");
}

/** What a tool gave back, as text. */
export function resultText(result: JsonObject): string {
  return textsOf(asBlocks(result.content)).join("\n");
}

/** The text between the first `<tag>` and the last `</tag>`. */
export function between(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end) : undefined;
}
