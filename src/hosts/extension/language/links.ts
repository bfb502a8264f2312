import * as vscode from "vscode";
import { locateCitedPath } from "../../../features/gate/stale-paths";
import type { PlacedHandoff } from "../../../handoff/saved-state";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import type { Services } from "../services";
import { ifReadable, rangeOf } from "./documents";

const MOST_LINKS = 2000;

/** Links each cited path that is a file of the project, to the line when it is written as `path:12` or `path#L12`. */
export function linkProvider(services: Services): vscode.DocumentLinkProvider {
  return {
    async provideDocumentLinks(document) {
      const parsed = await ifReadable(services, parsedHandoffOf(services, document));
      if (!parsed) return [];
      const { text, paths } = parsed.handoff;
      // Markdown's own support already links the target of `[text](path)`.
      const cited = paths.filter(({ span }) => !text.startsWith("](", span.start - 2)).slice(0, MOST_LINKS);
      const links = cited.map(({ path, span }) => ({
        path,
        range: rangeOf(document, span),
        line: /^(?::|#L)(\d+)/.exec(text.slice(span.end, span.end + 10))?.[1],
      }));
      const names = [...new Set(cited.map(({ path }) => path))];
      const files = new Map(
        await Promise.all(names.map(async (name) => [name, await fileNamed(services, parsed, name)] as const)),
      );
      return links.flatMap(({ path, range, line }) => {
        const file = files.get(path);
        return file ? new vscode.DocumentLink(range, line ? file.with({ fragment: `L${line}` }) : file) : [];
      });
    },
  };
}

async function fileNamed({ ports }: Services, place: PlacedHandoff, name: string): Promise<vscode.Uri | undefined> {
  const path = await locateCitedPath(ports, place, name);
  return path && (await ports.files.stat(path))?.kind === "file" ? vscode.Uri.file(path) : undefined;
}
