import { t } from "@vscode/l10n";
import { describeRuleFacts, describeSuggestion } from "../../../features/memory/wording";
import { oneLine, shorten } from "../../../platform/text";
import type { TreeData } from "./data";
import { icon, type Row } from "./row";

const LABEL_LENGTH = 80;

export function rulesRow(data: TreeData, projectRoot: string): Row {
  const rules = data.rules(projectRoot);
  const rowOf = (kind: string, rule: string, ref: string | undefined, facts: string): Row => ({
    id: `${kind} ${projectRoot} ${rule}`,
    kind,
    projectRoot,
    rule,
    ref,
    label: shorten(oneLine(rule), LABEL_LENGTH),
    description: facts,
    tooltip: [rule, facts],
    command: ref === undefined ? undefined : { id: "handoff.showTurn", args: [{ projectRoot, ref }] },
  });
  return {
    id: `rules ${projectRoot}`,
    kind: "rules",
    projectRoot,
    label: t("Rules"),
    description: String(rules.length),
    tooltip: [t("What every later session must keep to. Unfold it to see suggestions too.")],
    icon: icon("law"),
    // Suggestions need the search index, so they are read only once the row is unfolded.
    children: () => [
      ...rules.map((rule) => ({
        ...rowOf(
          rule.pinned ? "rule:pinned" : "rule:written",
          rule.text,
          rule.ref ?? undefined,
          describeRuleFacts(rule, data.now),
        ),
        icon: icon(rule.pinned ? "pinned" : "law"),
      })),
      ...data.suggestedRules(projectRoot).map((rule) => ({
        ...rowOf("rule:suggested", rule.text, rule.refs[0], describeSuggestion(rule)),
        icon: icon("lightbulb"),
      })),
    ],
  };
}
