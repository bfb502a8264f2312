import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** Webviews are not told the theme's token colours, so Markdown is set off by weight and by workbench colours. */
export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.heading, class: "syntax-heading" },
    { tag: tags.strong, class: "syntax-strong" },
    { tag: tags.emphasis, class: "syntax-emphasis" },
    { tag: tags.strikethrough, class: "syntax-struck" },
    { tag: [tags.comment, tags.contentSeparator], class: "muted" },
  ]),
);
