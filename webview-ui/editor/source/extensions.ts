import { defaultKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { t } from "@vscode/l10n";
import { pageProperty } from "../../page/mount";
import type { LiveHandoff } from "../document/live-handoff";
import { conflictMarks } from "./conflict-marks";
import { hovers } from "./hover";
import { idCompletion } from "./id-completion";
import { marks } from "./marks";
import { highlighting } from "./theme";

/** Keys that CodeMirror would take from VS Code, such as those of Go to Line and Source Control. */
const LEFT_TO_VS_CODE = new Set(["Mod-g", "Mod-Alt-g", "Mod-i", "Mod-Shift-l", "Escape"]);

/** CodeMirror's own history is left out: undo and redo belong to VS Code. */
export function sourceExtensions(live: LiveHandoff, readOnly: boolean): Extension {
  return [
    EditorView.cspNonce.of(pageProperty("csp-nonce")),
    EditorView.contentAttributes.of({ "aria-label": t("Handoff source"), tabindex: "0" }),
    EditorView.lineWrapping,
    EditorView.scrollMargins.of(() => ({ top: 40, bottom: 40 })),
    EditorState.readOnly.of(readOnly),
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of(phrases()),
    markdownLanguage,
    highlighting,
    highlightSpecialChars(),
    lineNumbers(),
    drawSelection(),
    search({ top: true }),
    marks,
    conflictMarks(live),
    hovers(live),
    idCompletion(live),
    keymap.of(
      [...markdownKeymap, ...searchKeymap, ...defaultKeymap].filter(
        ({ key = "", scope }) => !LEFT_TO_VS_CODE.has(key) || (key === "Escape" && scope),
      ),
    ),
  ];
}

/** CodeMirror looks up its own strings by their English text. */
function phrases(): Record<string, string> {
  return {
    Find: t("Find"),
    Replace: t("Replace"),
    next: t("Next"),
    previous: t("Previous"),
    all: t("All"),
    "match case": t("Match Case"),
    regexp: t("Regular Expression"),
    "by word": t("Whole Word"),
    replace: t("Replace"),
    "replace all": t("Replace All"),
    close: t("Close"),
    Completions: t("Suggestions"),
  };
}
