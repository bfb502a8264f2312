import { t } from "@vscode/l10n";
import type { RuleChange } from "../../../features/memory/rule-ledger";
import { pinRule, projectRules, retireRule } from "../../../features/memory/rules";
import { describeRuleFacts, describeSuggestion } from "../../../features/memory/wording";
import { oneLine } from "../../../platform/text";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, whileIndexing } from "../command";

export const rulesCommand: DefineCommand = (program, run) => {
  const rules = program
    .command("rules")
    .description(t("list the rules in force, and what you have asked for in several sessions"))
    .option("--history", t("list what was pinned and retired"))
    .action(({ history }: { history?: boolean }) => run((invocation) => list(invocation, history)));

  rules
    .command("pin")
    .description(t("make a rule hold in every later briefing"))
    .argument("<rule...>", t("its words, or the ref of your statement"))
    .option("--module <name>", t("only for this module"))
    .action((words: string[], { module }: { module?: string }) =>
      run(async (invocation) =>
        tell(invocation, await pinRule(invocation.ports, { cwd: invocation.cwd, rule: words.join(" "), module })),
      ),
    );

  rules
    .command("retire")
    .description(t("end a rule, and take it out of the handoffs"))
    .argument("<rule...>", t("some of its words, or its ref"))
    .action((words: string[]) =>
      run(async (invocation) =>
        tell(invocation, await retireRule(invocation.ports, { cwd: invocation.cwd, rule: words.join(" ") })),
      ),
    );
};

function describeChange({ action, text }: RuleChange): string {
  return action === "pin" ? t("Pinned: {0}", oneLine(text)) : t("Retired: {0}", oneLine(text));
}

function tell({ terminal, json }: Invocation, change: RuleChange): ExitCode {
  if (json) terminal.json(change);
  else terminal.print(describeChange(change));
  return EXIT.fine;
}

async function list(invocation: Invocation, wantsHistory: boolean = false): Promise<ExitCode> {
  const { ports, terminal, cwd, json } = invocation;
  const found = await whileIndexing(invocation, (work) => projectRules(ports, cwd, work));
  if (!found) return EXIT.interrupted;
  const { rules, suggested, history } = found;
  const entry = (text: string, ...facts: (string | null)[]): string =>
    `- ${oneLine(text)}\n  ${facts.filter(Boolean).join(" · ")}`;
  if (json) terminal.json(found);
  else if (wantsHistory) terminal.print(...history.map((change) => `${change.at} ${describeChange(change)}`));
  else
    terminal.print(
      rules.length > 0 ? t("Rules in force") : t("No rule is in force."),
      ...rules.map((rule) => entry(rule.text, describeRuleFacts(rule, ports.now()), rule.ref)),
      ...(suggested.length > 0 ? ["", t("Suggested. To keep one, run `handoff rules pin` with its words.")] : []),
      ...suggested.map((rule) => entry(rule.text, describeSuggestion(rule), rule.refs.join(", "))),
    );
  return EXIT.fine;
}
