import { type MarkdownDocument, parseMarkdown } from "../markdown/document";
import { isBridge, parseBridge } from "./bridge/parse";
import { isBrief, parseBrief } from "./brief/parse";
import { findCitations } from "./citations";
import { findPaths } from "./cited-paths";
import { parseFreeform } from "./freeform/parse";
import type { Handoff, HandoffFormat, HandoffOutline, ParseOptions } from "./handoff";
import { isPrd, parsePrd } from "./prd/parse";

/** The largest handoff that is read. Whoever reads the file refuses a larger one with `too-large`. */
export const HANDOFF_LIMIT_BYTES = 8 * 2 ** 20;

interface Format {
  readonly format: HandoffFormat;
  readonly detect: (document: MarkdownDocument) => boolean;
  readonly parse: (document: MarkdownDocument, options: ParseOptions) => HandoffOutline;
}

/** The first that recognises a text reads it. */
const FORMATS: readonly Format[] = [
  { format: "brief", detect: isBrief, parse: parseBrief },
  { format: "prd", detect: isPrd, parse: parsePrd },
  { format: "bridge", detect: isBridge, parse: parseBridge },
];

const FREEFORM: Omit<Format, "detect"> = { format: "freeform", parse: parseFreeform };

/** Reads any text as a handoff. Throws only `too-deep` and `too-many-parts`. */
export function parseHandoff(text: string, options: ParseOptions = {}): Handoff {
  const markdown = parseMarkdown(text);
  const { format, parse } = FORMATS.find(({ detect }) => detect(markdown)) ?? FREEFORM;
  return {
    ...parse(markdown, options),
    format,
    text,
    markdown,
    ...findCitations(markdown),
    paths: findPaths(markdown),
  };
}
