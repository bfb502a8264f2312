import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import type { FileDrift } from "../../src/features/resume/drift";
import { describeChange } from "../../src/features/resume/drift-wording";
import { Icon, LinkButton } from "../controls";
import { host } from "./host";

const ICONS = { added: "diff-added", modified: "diff-modified", deleted: "diff-removed", renamed: "diff-renamed" };

/** A file that differs from the save. Its name opens the diff. */
export function ChangedFile({ file }: { readonly file: FileDrift }): ReactNode {
  const { path, change } = file;
  return (
    <li>
      <Icon name={ICONS[change]} />
      <span>
        <LinkButton title={t("Show the changes")} onClick={() => host.post({ kind: "open-change", path })}>
          {path}
        </LinkButton>{" "}
        <span className="muted">{describeChange(file)}</span>
      </span>
    </li>
  );
}
