import { t } from "@vscode/l10n";
import { memo, type MouseEvent, type ReactNode } from "react";
import type { LogItem } from "../../../src/log/item";
import { Icon, LinkButton } from "../../controls";
import { Markdown } from "../../markdown/Markdown";
import { useEditor, useSnapshot } from "../editor-context";
import { queryWords } from "./filter";
import { fold, isLong } from "./fold";
import { fileAsSuggested, type ItemAction, revealCitation, suggestedTitle } from "./item-actions";
import { describeKind, describePart, describeTime, KIND_ICONS } from "./labels";

interface LogCardProps {
  readonly item: LogItem;
  readonly query: string;
  readonly unfolded: boolean;
  readonly onToggleFold: (id: string) => void;
  readonly onAct: (action: ItemAction, item: LogItem) => void;
}

/** Its buttons are for the mouse and stay out of the tab order: the list has a key for each. */
export function LogCard({ item, query, unfolded, onToggleFold, onAct }: LogCardProps): ReactNode {
  const editor = useEditor();
  const { statuses, coverage, handoff } = useSnapshot();
  const status = statuses.get(item.id);
  const long = item.parts.some(({ text }) => isLong(text));
  const file = (event: MouseEvent): void => {
    event.stopPropagation();
    onAct(fileAsSuggested(), item);
  };

  return (
    <>
      <div className="card-head" data-marker={item.compaction}>
        <Icon name={item.compaction ? "fold" : KIND_ICONS[item.type]} />
        <button
          type="button"
          className="chip"
          tabIndex={-1}
          data-status={status ?? "plain"}
          title={t("Show in the handoff (Enter)")}
          onClick={() => revealCitation(editor, item.id, "show")}
        >
          {item.id}
        </button>
        <span className="card-kind">{item.compaction ? t("Context compacted") : describeKind(item)}</span>
        {item.retracted && <span className="tag">{t("Retracted")}</span>}
        {item.source !== "main" && (
          <span className="tag" title={t("From {0}", item.source)}>
            {item.source}
          </span>
        )}
        <time className="muted" dateTime={item.ts}>
          {describeTime(item.ts)}
        </time>
        {status === "referenced" && <Icon name="check" tone="success" label={t("Referenced")} />}
        {status === "waived" && <Icon name="dash" label={t("Waived")} />}
        {status === "unreferenced" && <Icon name="circle-filled" tone="error" label={t("Unreferenced")} />}
      </div>
      {!item.compaction && <CardText item={item} query={query} unfolded={unfolded} />}
      <div className="card-foot">
        {status === "unreferenced" && (
          <LinkButton tabIndex={-1} title={t("File as suggested (S)")} onClick={file}>
            {t("File under {0}", suggestedTitle(handoff, item))}
          </LinkButton>
        )}
        {status === "waived" && (
          <span className="muted">
            {t("Waived: {0}", coverage.waived.find(({ id }) => id === item.id)?.reason ?? "")}
          </span>
        )}
        {long && (
          <LinkButton tabIndex={-1} aria-expanded={unfolded} onClick={() => onToggleFold(item.id)}>
            {unfolded ? t("Show Less") : t("Show More")}
          </LinkButton>
        )}
      </div>
    </>
  );
}

const CardText = memo(function CardText({
  item,
  query,
  unfolded,
}: Pick<LogCardProps, "item" | "query" | "unfolded">): ReactNode {
  const words = queryWords(query);
  const highlight = (text: string): ReactNode => markWords(text, words);
  return item.parts.map(({ role, text }, index) => {
    const shown = unfolded ? text : fold(text, words[0]);
    const label = describePart(role);
    return (
      <div key={index} className="card-part" data-role={role} data-retracted={item.retracted}>
        {label && <span className="card-label muted">{label}</span>}
        <Markdown text={shown} topHeading={3} renderText={highlight} />
      </div>
    );
  });
});

function markWords(text: string, words: readonly string[]): ReactNode {
  if (words.length === 0) return text;
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`, "i");
  return text.split(pattern).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece));
}
