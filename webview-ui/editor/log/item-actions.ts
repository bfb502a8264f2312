import { t } from "@vscode/l10n";
import * as filing from "../../../src/features/edit/filing";
import { FILING_SECTIONS, type FilingSection, suggestSection } from "../../../src/features/edit/suggest";
import { validateWaiverReason } from "../../../src/features/edit/wording";
import { BRIEF_ROLES } from "../../../src/handoff/brief/vocabulary";
import { type Handoff, sectionsWithRole } from "../../../src/handoff/handoff";
import { type PrdSection, SECTION_TITLES } from "../../../src/handoff/prd/vocabulary";
import type { LogItem } from "../../../src/log/item";
import type { TextEdit } from "../../../src/platform/text";
import type { Editor, RevealMode } from "../editor-context";
import { host } from "../host";

export interface ItemAction {
  readonly key: string;
  readonly label: string;
  readonly title: string;
  /** True when it changed the handoff. */
  readonly run: (editor: Editor, items: readonly LogItem[]) => boolean | Promise<boolean>;
}

/** A brief has no steps, no dead ends and no side tasks of its own. */
export function itemActions({ format }: Handoff): ItemAction[] {
  const all: ItemAction[] = [
    fileAsSuggested(),
    { key: "f", label: t("File…"), title: t("File under a section"), run: fileUnderPicked },
    { key: "p", label: t("Pin"), title: t("Pin as a standing rule"), run: fileUnder("standing-rules") },
    { key: "r", label: t("Rule Out"), title: t("Mark as ruled out"), run: fileUnder("ruled-out") },
    { key: "n", label: t("Step"), title: t("Make a next step"), run: makeSteps },
    {
      key: "w",
      label: t("Waive…"),
      title: t("Leave it out of the handoff, with a reason"),
      run: (editor, items) => waive(editor, idsOf(items)),
    },
    { key: "t", label: t("Side Task…"), title: t("Hand off a side task with these items"), run: handOffSideTask },
  ];
  return format === "brief" ? all.filter(({ key }) => !"rnt".includes(key)) : all;
}

export function fileAsSuggested(): ItemAction {
  return {
    key: "s",
    label: t("Suggested"),
    title: t("File under the suggested section"),
    run: (editor, items) =>
      change(
        editor,
        idsOf(items),
        (handoff) => filing.fileAsSuggested(handoff, items),
        t("Filed {0} as suggested.", list(idsOf(items))),
      ),
  };
}

export function fileAllAsSuggested(editor: Editor): void {
  const { context, coverage } = editor.live.current();
  const ids = coverage.unreferenced;
  change(
    editor,
    ids,
    (handoff) => filing.fileAllAsSuggested(handoff, context),
    t("Filed {0} as suggested.", list(ids)),
  );
}

export function suggestedTitle(handoff: Handoff, item: LogItem): string {
  return sectionTitle(handoff, suggestSection(item));
}

/** As the handoff spells it, or as it will be spelt when the section is added. */
export function sectionTitle(handoff: Handoff, section: PrdSection): string {
  return sectionsWithRole(handoff, section)[0]?.title ?? SECTION_TITLES[handoff.language][section];
}

export async function waive(editor: Editor, ids: readonly string[]): Promise<boolean> {
  const reason = await editor.ask({
    title: t("Waive {0}", list(ids)),
    placeholder: t("Why the next session does not need it"),
    confirm: t("Waive"),
    validate: validateWaiverReason,
  });
  if (reason === undefined) return false;
  return change(editor, ids, (handoff) => filing.waiveItems(handoff, ids, reason), t("Waived {0}.", list(ids)));
}

/** Goes to the item's next citation after the cursor, so that repeating it visits them all. */
export function revealCitation(editor: Editor, id: string, mode: RevealMode): void {
  const { citations } = editor.live.current().handoff;
  const spans = citations.filter((citation) => citation.id === id && !citation.session).map(({ span }) => span);
  const span = spans.find(({ start }) => start > editor.live.cursor()) ?? spans[0];
  if (span) editor.revealSpan(span, mode);
  else editor.announce(t("The handoff does not cite {0}.", id));
}

async function fileUnderPicked(editor: Editor, items: readonly LogItem[]): Promise<boolean> {
  const { handoff } = editor.live.current();
  const suggested = items[0] && suggestSection(items[0]);
  const sections = FILING_SECTIONS.filter(
    (role) => handoff.format !== "brief" || Object.values(BRIEF_ROLES).includes(role),
  );
  const picked = await editor.ask({
    title: t("File {0} under a section", list(idsOf(items))),
    choices: sections
      .toSorted((a, b) => Number(b === suggested) - Number(a === suggested))
      .map((id) => ({
        id,
        label: sectionTitle(handoff, id),
        description: id === suggested ? t("Suggested") : undefined,
      })),
  });
  const section = sections.find((role) => role === picked);
  return section !== undefined && fileUnder(section)(editor, items);
}

function fileUnder(section: FilingSection): (editor: Editor, items: readonly LogItem[]) => boolean {
  return (editor, items) => {
    const message = t("Filed {0} under {1}.", list(idsOf(items)), sectionTitle(editor.live.current().handoff, section));
    return change(editor, idsOf(items), (handoff) => filing.fileItems(handoff, items, section), message);
  };
}

function makeSteps(editor: Editor, items: readonly LogItem[]): boolean {
  const message = t("Added {0} to the next steps.", list(idsOf(items)));
  if (change(editor, idsOf(items), (handoff) => filing.makeSteps(handoff, items), message)) return true;
  const step = items[0] && filing.stepMadeFrom(editor.live.current().handoff, items[0]);
  if (step) {
    editor.announce(t("Already in the next steps: {0}.", list(idsOf(items))));
    editor.revealSpan(step.titleSpan, "glance");
  }
  return false;
}

function handOffSideTask(_editor: Editor, items: readonly LogItem[]): boolean {
  host.post({ kind: "side-task", ids: idsOf(items) });
  return false;
}

/** Makes the edit, says so, and shows where the first item went. */
function change(
  editor: Editor,
  ids: readonly string[],
  makeEdits: (handoff: Handoff) => TextEdit[],
  message: string,
): boolean {
  if (!editor.live.edit(makeEdits)) return false;
  editor.announce(message);
  const landed = editor.live.current().handoff.citations.find(({ id, session }) => id === ids[0] && !session);
  if (landed) editor.revealSpan(landed.span, "glance");
  return true;
}

function idsOf(items: readonly LogItem[]): string[] {
  return items.map(({ id }) => id);
}

function list(ids: readonly string[]): string {
  return ids.length > 3 ? t("{0} items", ids.length) : ids.join(", ");
}
