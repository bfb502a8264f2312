import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyCheckout, npm } from "../support/checkout";
import { addSample, SAMPLE_TITLE } from "../support/sample";
import { createScratch } from "../support/scratch";
import { useEditor } from "../support/vscode";
import { resumeIntoClaude } from "../support/vscode/resume";

const SHIPPED = [
  /^(?:package(?:\.nls[\w.-]*)?\.json|readme\.md|changelog\.md|LICENSE\.txt|\.vsixmanifest)$/i,
  /^dist\/(?:[\w-]+\.js|THIRD-PARTY-NOTICES\.txt|webview\/\w+\.(?:js|css|ttf))$/,
  /^(?:docs|l10n|media)\//,
];

let vsix;

const editor = useEditor({
  async vsix() {
    const scratch = createScratch();
    const checkout = copyCheckout(join(scratch.folder, "checkout"), { dependencies: true });
    await npm(scratch, checkout, "run package");
    vsix = join(
      checkout,
      readdirSync(checkout).find((name) => name.endsWith(".vsix")),
    );
    return vsix;
  },
});

test("the VSIX is small, holds nothing stray, and credits what it bundles", async () => {
  const folder = await editor.host((vscode) => vscode.extensions.getExtension("handoff.handoff").extensionPath);
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll("\\", "/"));

  expect(statSync(vsix).size).toBeLessThan(1_500_000);
  expect(files.filter((name) => !SHIPPED.some((pattern) => pattern.test(name)))).toEqual([]);
  expect(files).toEqual(expect.arrayContaining(["docs/rules.md", "media/sample/session.jsonl"]));
  for (const locale of ["pt-br", "zh-cn"])
    expect(files).toEqual(expect.arrayContaining([`package.nls.${locale}.json`, `l10n/bundle.l10n.${locale}.json`]));
  const notices = readFileSync(join(folder, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["react-dom", "simple-git", "@vscode/codicons"]) expect(notices).toContain(`\n${name} `);
});

test("installed into a clean editor, it saves and resumes", async () => {
  const scratch = await editor.openProject(addSample);
  await editor.palette("Handoff: Save Handoff");
  await editor.webview('.card[data-status="unreferenced"]');
  expect(await resumeIntoClaude(editor, scratch)).toContain(SAMPLE_TITLE);
});
