import { isDeepStrictEqual } from "node:util";
import type * as vscode from "vscode";
import { version } from "../../../../package.json";
import type { ListedHandoff } from "../../../features/list/list";

const KEY = "lastHandoffs";

interface Kept {
  readonly stamp: string;
  readonly handoffs: readonly ListedHandoff[];
}

/** The workspace's last list of handoffs, for the tree to show while the first scan of a large folder runs. */
export class LastHandoffs {
  constructor(private readonly state: vscode.Memento) {}

  /** None when the list was of other folders, or another release kept it. */
  of(folders: readonly string[]): readonly ListedHandoff[] {
    const kept = this.state.get<Kept>(KEY);
    return kept?.stamp === stampOf(folders) ? kept.handoffs : [];
  }

  async keep(folders: readonly string[], handoffs: readonly ListedHandoff[]): Promise<void> {
    if (isDeepStrictEqual(handoffs, this.of(folders))) return;
    await this.state.update(KEY, { stamp: stampOf(folders), handoffs } satisfies Kept);
  }
}

function stampOf(folders: readonly string[]): string {
  return JSON.stringify([version, folders]);
}
