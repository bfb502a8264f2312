import "@vscode/codicons/dist/codicon.css";
import "./page.css";
import { config } from "@vscode/l10n";
import type { ReactNode } from "react";
import { createRoot, type Root } from "react-dom/client";

/** A value that the extension wrote into the head of the page. */
export function pageProperty(name: "csp-nonce" | "l10n-bundle"): string {
  return document.querySelector<HTMLMetaElement>(`meta[property="${name}"]`)?.content ?? "";
}

/** Takes over the extension's translations, then renders the app. */
export function mount(app: ReactNode): Root {
  config({ contents: pageProperty("l10n-bundle") });
  const root = createRoot(document.getElementById("root") ?? document.body);
  root.render(app);
  return root;
}
