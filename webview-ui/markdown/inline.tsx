import type { SyntaxNode } from "@lezer/common";
import { t } from "@vscode/l10n";
import { Fragment, type ReactNode } from "react";
import { Icon } from "../controls/Icon";
import { LinkButton } from "../controls/LinkButton";
import { childrenOf, MAX_DEPTH, type Source, textOf } from "./source";

const WRAPPERS: Readonly<Record<string, "em" | "strong" | "del" | "code">> = {
  Emphasis: "em",
  StrongEmphasis: "strong",
  Strikethrough: "del",
  InlineCode: "code",
};
const MARKS = new Set(["EmphasisMark", "StrikethroughMark", "CodeMark", "HeaderMark", "QuoteMark"]);

/** The content of a paragraph, heading or cell. Whatever has no rendering of its own stays as its source text. */
export function renderInline(
  parent: SyntaxNode,
  source: Source,
  depth = 0,
  from = parent.from,
  to = parent.to,
): ReactNode[] {
  const pieces: ReactNode[] = [];
  let position = from;
  const textUpTo = (end: number): void => {
    const text = source.text.slice(position, end);
    if (text) pieces.push(source.renderText?.(text, position) ?? text);
  };
  for (const node of depth > MAX_DEPTH ? [] : childrenOf(parent)) {
    const element = node.from >= from && node.to <= to ? renderElement(node, source, depth + 1) : undefined;
    if (element === undefined) continue;
    textUpTo(node.from);
    pieces.push(element);
    position = node.to;
  }
  textUpTo(to);
  return pieces.map((piece, key) => <Fragment key={key}>{piece}</Fragment>);
}

/** Undefined leaves the node in the text around it, which is how `[d1][d2]`, a link to Lezer, stays whole. */
function renderElement(node: SyntaxNode, source: Source, depth: number): ReactNode {
  const Wrapper = WRAPPERS[node.name];
  if (Wrapper) return <Wrapper>{renderInline(node, source, depth)}</Wrapper>;
  if (MARKS.has(node.name)) return null;
  const text = textOf(node, source);
  switch (node.name) {
    case "Escape":
      return text.slice(1);
    case "Entity":
      // The node holds one entity and no markup, and a parsed document is inert.
      return new DOMParser().parseFromString(text, "text/html").body.textContent;
    case "HardBreak":
      return "\n";
    case "TaskMarker":
      return text === "[ ]" ? <Icon name="circle-large" label={t("To do")} /> : <Icon name="pass" label={t("Done")} />;
    case "URL":
      return renderLink(text.startsWith("www.") ? `https://${text}` : text, text, {});
    case "Autolink":
      return renderLink(text.slice(1, -1), text.slice(1, -1), {});
    case "Link":
    case "Image":
      return renderReference(node, source, depth);
    default:
      return undefined;
  }
}

function renderReference(node: SyntaxNode, source: Source, depth: number): ReactNode {
  const [open, close] = node.getChildren("LinkMark");
  const url = node.getChildren("URL").find(({ from }) => close && from >= close.to);
  if (!open || !close || !url) return undefined;
  const target = textOf(url, source).replace(/^<|>$/g, "");
  const label = renderInline(node, { text: source.text }, depth, open.to, close.from);
  if (node.name === "Link") return renderLink(target, label, source);
  return (
    <span className="image" title={target}>
      <Icon name="file-media" label={t("Image, not loaded")} /> {label}
    </span>
  );
}

function renderLink(target: string, label: ReactNode, { onOpenPath }: Pick<Source, "onOpenPath">): ReactNode {
  if (/^(?:https?:\/\/|mailto:)/i.test(target)) {
    return (
      <a href={target} title={target}>
        {label}
      </a>
    );
  }
  if (!onOpenPath || /^(?:[a-z][a-z0-9+.-]+:|#)/i.test(target)) return <span title={target}>{label}</span>;
  return (
    <LinkButton title={target} onClick={() => onOpenPath(target)}>
      {label}
    </LinkButton>
  );
}
