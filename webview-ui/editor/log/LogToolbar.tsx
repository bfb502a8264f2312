import { t } from "@vscode/l10n";
import type { KeyboardEvent, ReactNode } from "react";
import type { ItemType } from "../../../src/log/item";
import { Dropdown, IconButton, TextField } from "../../controls";
import type { LogFilter } from "./filter";
import { kindNames } from "./labels";

export const SEARCH_BOX = "log-search";

interface LogToolbarProps {
  readonly filter: LogFilter;
  readonly onChange: (filter: LogFilter) => void;
  /** Takes the keyboard from the search box to the results. */
  readonly onLeave: () => void;
}

export function LogToolbar({ filter, onChange, onLeave }: LogToolbarProps): ReactNode {
  const kinds: { id: LogFilter["kind"]; label: string }[] = [
    { id: "all", label: t("All kinds") },
    { id: "gated", label: t("Your words") },
    ...Object.entries(kindNames()).map(([id, label]) => ({ id: id as ItemType, label })),
  ];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") onChange({ ...filter, query: "" });
    onLeave();
  };
  return (
    <div className="toolbar">
      <div className="search" onKeyDown={onKeyDown}>
        <TextField
          id={SEARCH_BOX}
          label={t("Search the LOG")}
          hideLabel
          placeholder={t("Search the LOG")}
          value={filter.query}
          onChange={(query) => onChange({ ...filter, query })}
        />
      </div>
      <Dropdown
        label={t("Kind of item")}
        options={kinds}
        value={filter.kind}
        onChange={(kind) => onChange({ ...filter, kind })}
      />
      <IconButton
        icon="filter"
        label={t("Unreferenced only")}
        shortcut="U"
        aria-pressed={filter.unreferencedOnly}
        onClick={() => onChange({ ...filter, unreferencedOnly: !filter.unreferencedOnly })}
      />
    </div>
  );
}
