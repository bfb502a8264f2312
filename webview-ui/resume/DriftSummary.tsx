import { t } from "@vscode/l10n";
import type { ReactNode } from "react";
import { type Drift, shortCommit } from "../../src/features/resume/drift";
import {
  describeBranch,
  describeCommitCount,
  describeDoubts,
  describeFileCount,
} from "../../src/features/resume/drift-wording";
import { Icon } from "../controls";
import { ChangedFile } from "./ChangedFile";
import { Disclosure, Remark, Section } from "./Section";

export function DriftSummary({ drift }: { readonly drift: Drift }): ReactNode {
  const { commits, commitCount, files, fileCount } = drift;
  const branch = describeBranch(drift);
  return (
    <Section title={t("Since the save")}>
      {branch && (
        <p className="remark">
          {drift.branch.changed ? <Icon name="warning" tone="warning" /> : <Icon name="git-branch" />}
          <span>{branch}</span>
        </p>
      )}
      {commitCount + fileCount === 0 && (
        <p className="remark">
          {drift.caveats.length > 0 ? <Icon name="dash" /> : <Icon name="check" tone="success" />}
          <span>{t("No new commits or changed files were found.")}</span>
        </p>
      )}
      {commitCount > 0 && (
        <Disclosure summary={describeCommitCount(commitCount)}>
          <ul className="lines">
            {commits.map(({ id, subject }) => (
              <li key={id}>
                <Icon name="git-commit" />
                <span>
                  {subject} <span className="muted commit">{shortCommit(id)}</span>
                </span>
              </li>
            ))}
            <More count={commitCount - commits.length} />
          </ul>
        </Disclosure>
      )}
      {fileCount > 0 && (
        <Disclosure summary={describeFileCount(fileCount)}>
          <ul className="lines">
            {files.map((file) => (
              <ChangedFile key={file.path} file={file} />
            ))}
            <More count={fileCount - files.length} />
          </ul>
        </Disclosure>
      )}
      {describeDoubts(drift).map((doubt) => (
        <Remark key={doubt}>{doubt}</Remark>
      ))}
    </Section>
  );
}

function More({ count }: { readonly count: number }): ReactNode {
  return count > 0 && <li className="muted">{t("… and {0} more", count)}</li>;
}
