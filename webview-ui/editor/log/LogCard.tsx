import { t } from "@vscode/l10n";
import { memo, type MouseEvent, type ReactNode } from "react";
import type { Turn } from "../../../src/log/conversation/turns";
import type { LogItem } from "../../../src/log/item";
import { plainText } from "../../../src/markdown/inline";
import { shorten } from "../../../src/platform/text";
import { Icon, LinkButton, OutcomeIcon } from "../../controls";
import { Markdown } from "../../markdown/Markdown";
import { useEditor, useSnapshot } from "../editor-context";
import { queryWords } from "./filter";
import { fold, foldedText } from "./fold";
import { fileAsSuggested, type ItemAction, revealCitation, suggestedTitle } from "./item-actions";
import { describeKind, describePart, describeTime, KIND_ICONS } from "./labels";
import { WorkLine } from "./WorkLine";

const LONGEST_ASKED = 220;

interface LogCardProps {
  readonly item: LogItem;
  readonly turn: Turn | undefined;
  readonly query: string;
  readonly unfolded: boolean;
  readonly onToggleFold: (id: string) => void;
  readonly onAct: (action: ItemAction, item: LogItem) => void;
}

/** Its buttons are for the mouse and stay out of the tab order: the list has a key for each. */
export function LogCard({ item, turn, query, unfolded, onToggleFold, onAct }: LogCardProps): ReactNode {
  const editor = useEditor();
  const { statuses, coverage, handoff, context } = useSnapshot();
  const status = statuses.get(item.id);
  const own = turn?.statement?.id === item.id ? turn : undefined;
  const long = item.parts.some(({ text }) => foldedText(item, text) !== text);
  const isQuotable =
    (turn?.conclusion?.id === item.id || item.run?.kind === "undo") &&
    !handoff.citations.some(({ id }) => id === item.id);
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
        {item.run?.kind === "check" && <OutcomeIcon outcome={item.run.outcome} />}
        {own?.routine && <span className="tag">{t("Routine")}</span>}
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
        {status === "unreferenced" && <Icon name="circle-filled" tone="warning" label={t("Unreferenced")} />}
      </div>
      {own?.repliesTo && (
        <p className="card-asked muted">
          {t("In reply to “{0}”", shorten(plainText(own.repliesTo.text), LONGEST_ASKED))}
        </p>
      )}
      {!item.compaction && <CardText item={item} query={query} unfolded={unfolded} />}
      <div className="card-foot">
        {(status === "unreferenced" || isQuotable) && (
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
      {own && (
        <WorkLine
          turn={own}
          editedFiles={context.work?.edits_by_turn[item.id] ?? []}
          open={unfolded}
          onToggle={() => onToggleFold(item.id)}
        />
      )}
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
    const shown = unfolded ? text : words[0] ? fold(text, words[0]) : foldedText(item, text);
    const label = describePart(role);
    return (
      <div key={index} className="card-part" data-role={role} data-retracted={item.retracted}>
        {label && <span className="card-label muted">{label}</span>}
        {item.run ? (
          <pre className="card-run">{highlight(shown)}</pre>
        ) : (
          <Markdown text={shown} topHeading={3} renderText={highlight} />
        )}
      </div>
    );
  });
});

function markWords(text: string, words: readonly string[]): ReactNode {
  if (words.length === 0) return text;
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`, "i");
  return text.split(pattern).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece));
}
