// jsonc-parser's own `modify` reformats neighbouring lines and drops the comments around what it removes.
// These edits touch only the member itself and one comma.
import { createScanner, findNodeAtLocation, getNodeValue, type JSONPath, type Node, parseTree } from "jsonc-parser";
import { applyEdits, lineBreakOf, type TextEdit } from "../../platform/text";

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

const endOf = (node: Node): number => node.offset + node.length;

/** Adds a property to the object at `path`, or with no `key` an element to the array there. */
export function addMember(text: string, path: JSONPath, key: string | undefined, value: unknown): string {
  const container = nodeAt(text, path);
  if (!container) throw new RangeError(`Nothing at ${path.join(".")}`);
  const last = container.children?.at(-1);
  const inside = text.slice(container.offset, endOf(container) - 1);
  const at = container.offset + inside.trimEnd().length;
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const trailingComma = last && commaAfter(text, endOf(last)) !== undefined ? "," : "";
  const comma: TextEdit[] = last && !trailingComma ? [{ start: endOf(last), end: endOf(last), text: "," }] : [];
  if (last && !text.slice(endOf(last), endOf(container)).includes("\n")) {
    const member = ` ${label}${JSON.stringify(value)}${trailingComma}`;
    return applyEdits(text, [...comma, { start: at, end: at, text: member }]);
  }

  const unit = /\n([ \t]+)"/.exec(text)?.[1] ?? "  ";
  const outer = lineBreakOf(text) + indentAt(text, container.offset);
  const member = `\n${label}${JSON.stringify(value, undefined, unit)}${trailingComma}`.replaceAll("\n", outer + unit);
  const closing = inside.includes("\n") ? "" : outer;
  return applyEdits(text, [...comma, { start: at, end: at, text: member + closing }]);
}

export function replaceValue(text: string, path: JSONPath, value: unknown): string {
  const node = nodeAt(text, path);
  const json = JSON.stringify(value);
  if (!node || JSON.stringify(getNodeValue(node)) === json) return text;
  return applyEdits(text, [{ start: node.offset, end: endOf(node), text: json }]);
}

/** The inverse of `addMember`. Comments outside the member stay. */
export function removeMember(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  const container = member?.parent;
  if (!member || !container?.children) return text;

  const previous = container.children[container.children.indexOf(member) - 1];
  const comma = commaAfter(text, endOf(member)) ?? (previous && commaAfter(text, endOf(previous)));
  const rest = text.slice(endOf(member), endOf(container) - 1);
  const spaceStart = text.slice(0, member.offset).trimEnd().length;
  // Taking the line end of a `//` comment would put what follows the member into that comment.
  const followedOnItsLine = /^[^\n]*/
    .exec(text.slice(endOf(member)))?.[0]
    .replace(",", "")
    .trim();
  const startsItsLine = text.slice(spaceStart, member.offset).includes("\n");
  const alone = spaceStart === container.offset + 1 && rest.trim() === "";
  const start = startsItsLine && followedOnItsLine && !alone ? member.offset : spaceStart;
  return applyEdits(text, [
    { start, end: alone ? endOf(container) - 1 : endOf(member), text: "" },
    ...(comma === undefined ? [] : [{ start: comma, end: comma + 1, text: "" }]),
  ]);
}

/** Whether the object or array at `path` holds nothing, not even a comment. */
export function isBare(text: string, path: JSONPath): boolean {
  const node = nodeAt(text, path);
  return node?.children !== undefined && text.slice(node.offset + 1, endOf(node) - 1).trim() === "";
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}
