import { join } from "node:path";
import { withLf } from "../../platform/text";
import { cleanText } from "../../secrets/clean-text";
import type { Disk } from "../disk";
import type { Template } from "./templates";

/** A template with less text of its own could be a sentence that the user typed. */
const SHORTEST_TEMPLATE = 40;
/** Less text than this between two slots may also stand in what fills them, so it does not part them. */
const SHORTEST_DIVIDER = 12;
const DEEPEST_FOLDER = 3;
const FRONT_MATTER = /^---\n[^]*?\n---[ \t]*(?:\n|$)/;

/** How a client marks the places in a template that it fills in. */
export interface Placeholders {
  /** Matches any of them. It has the `g` flag. */
  readonly pattern: RegExp;
  /** Whether one takes what the user typed, and not the output of a command or the like. */
  isTyped(placeholder: string): boolean;
}

/** The files with an ending in and under some folders. A subfolder is part of the command's name, as in `git:commit`. */
export function commandFiles(
  disk: Disk,
  folders: readonly string[],
  ending: string,
): { readonly name: string; readonly text: string }[] {
  const filesIn = (folder: string, names: readonly string[]): { name: string; text: string }[] =>
    disk.list(folder).flatMap(({ name, isFolder }) => {
      const path = join(folder, name);
      if (isFolder) return names.length < DEEPEST_FOLDER ? filesIn(path, [...names, name]) : [];
      const text = name.endsWith(ending) ? disk.text(path) : undefined;
      return text ? { name: [...names, name.slice(0, -ending.length)].join(":"), text: withLf(text) } : [];
    });
  return [...new Set(folders)].flatMap((folder) => filesIn(folder, []));
}

export function withoutFrontMatter(markdown: string): string {
  return markdown.replace(FRONT_MATTER, "");
}

/** A client's own command that takes no arguments, known by how its prompt begins. */
export function builtInTemplate(name: string, opening: string): Template {
  return { name, typedIn: (message) => (message.trimStart().startsWith(opening) ? "" : undefined) };
}

/** A stretch of a template's own text, and what comes before it. */
interface Stretch {
  readonly text: string;
  /** Undefined at the start of a template that opens with text. */
  readonly after?: Slot;
}

interface Slot {
  readonly typed: boolean;
  /** As the template has it, which is also how a client leaves a slot that it has nothing for. */
  readonly source: string;
}

/** Whatever follows the template's text in a message counts as typed, too. */
export function templateOf(name: string, body: string, placeholders: Placeholders): Template {
  // Messages are redacted before they are compared.
  const { stretches, last } = parse(cleanText(body), placeholders);
  const isTelling = stretches.reduce((sum, { text }) => sum + text.length, 0) >= SHORTEST_TEMPLATE;
  return { name, typedIn: (message) => (isTelling ? fillingOf(withLf(message), stretches, last) : undefined) };
}

function parse(body: string, placeholders: Placeholders): { stretches: Stretch[]; last: Slot } {
  const stretches: Stretch[] = [];
  let slot: Slot | undefined;
  let at = 0;
  for (const { 0: source, index } of body.matchAll(placeholders.pattern)) {
    const between = body.slice(at, index);
    const text = between.trim();
    const typed = placeholders.isTyped(source);
    if (slot && text.length < SHORTEST_DIVIDER) {
      slot = { typed: typed || slot.typed, source: slot.source + between + source };
    } else {
      if (text) stretches.push({ text, after: slot });
      slot = { typed, source };
    }
    at = index + source.length;
  }
  const text = body.slice(at).trim();
  if (text) stretches.push({ text, after: slot });
  return { stretches, last: slot && !text ? slot : { typed: true, source: "" } };
}

function fillingOf(message: string, stretches: readonly Stretch[], last: Slot): string | undefined {
  // One placeholder may stand in several places.
  const typed = new Set<string>();
  const fill = (slot: Slot | undefined, value: string): void => {
    if (slot?.typed && value && value !== slot.source) typed.add(value);
  };
  let at = 0;
  for (const [index, { text, after }] of stretches.entries()) {
    const isEnd = after !== undefined && index === stretches.length - 1;
    const start = isEnd ? message.lastIndexOf(text) : message.indexOf(text, at);
    const before = message.slice(at, start).trim();
    if (start < at || (before && !after)) return undefined;
    fill(after, before);
    at = start + text.length;
  }
  fill(last, message.slice(at).trim());
  return [...typed].join(" ");
}

const DOLLAR_PLACEHOLDERS: Placeholders = {
  pattern: /\$ARGUMENTS|\$@|\$\d|\$\{[^}\n]{1,40}\}|!`[^`\n]{1,500}`/g,
  isTyped: (placeholder) => placeholder.startsWith("$"),
};

/** Commands that are Markdown files, with `$ARGUMENTS` and its like for what the user types. */
export function markdownTemplates(disk: Disk, folders: readonly string[]): Template[] {
  return commandFiles(disk, folders, ".md").map(({ name, text }) =>
    markdownTemplate(name.replace(/:SKILL$/, ""), text),
  );
}

export function markdownTemplate(name: string, text: string): Template {
  return templateOf(name, withoutFrontMatter(text), DOLLAR_PLACEHOLDERS);
}
