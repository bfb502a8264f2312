// Finds the sentences in which a handoff states that checks pass, a commit was made or a file was written.
import type { Handoff, SectionRole } from "../../handoff/handoff";
import { cues } from "../../log/conversation/cues";
import { blankOut, spansIn } from "../../markdown/spans";
import { foldLetters } from "../../markdown/words";
import { cached } from "../../platform/collections";
import type { Span } from "../../platform/text";

export type Claim = { readonly span: Span } & (
  | {
      readonly kind: "passes";
      readonly purposes: readonly string[];
      /** It speaks of every check of its kind. */
      readonly isSweeping: boolean;
      /** The sentence's code spans, which may name the command. */
      readonly code: readonly string[];
    }
  | { readonly kind: "commit"; readonly name?: string }
  | { readonly kind: "file"; readonly name: string }
);

/** The other sections hold goals, rules, dead ends and other people's words. */
const REPORTING_ROLES: readonly SectionRole[] = ["summary", "current-state", "done", "in-progress", "technical"];
const CLAUSE = /(?:[^.;!?。；\n]|\.(?=\S)){1,600}/g;
/** A goal, a condition, a denial or a report of the past. */
const HEDGE = cues(
  "not|no|never|\\w+n't|when|until|once|if|unless|should|must|will|would|need\\w*|ensure|make sure|verify|check that|goal|todo|to (?:pass|commit)|" +
    "before|earlier|previously|used to|except|but|only|other|fail\\w*|unknown|undone|revert\\w*|reset|amend\\w*|dropped|remov\\w+|delet\\w+|renam\\w+|upstream|" +
    "nao|quando|ate|deve\\w*|precisa\\w*|antes|exceto|mas|falh\\w+|desfeit\\w+",
  "未|没|不|失败|之前|需要|应该|直到|确保|撤销|除了",
);
const PASSES = cues("pass(?:es|ed|ing)?|green|succeed(?:s|ed)|is clean|passa(?:m|ram|ndo)?|passou|verdes?", "通过");
const PURPOSES = {
  test: cues("tests?|specs?|suite|testes?|checks|everything", "测试|检查"),
  lint: cues("lint(?:er|ing)?|type ?checks?|checks|everything", "检查"),
  build: cues("build|compilacao|checks|everything", "构建|编译|检查"),
};
const SWEEPING = cues("all|every\\w*|whole|full|entire|tod[oa]s?", "所有|全部");
const COMMITS = cues("commit(?:ted|s|ad[oa]s?|ei)?", "提交");
const WAS_COMMITTED = cues("committed|commitad[oa]s?", "已提交");
const COMMIT_ID = /(?<![\w@/-])(?=[\da-f]{0,39}\d)(?=[\da-f]{0,39}[a-f])[\da-f]{7,40}(?![\w-])/g;
const WRITTEN_FILE =
  /(?:\b(?:created|wrote|added|criad[oa]|criei|escrevi|adicionei)(?: (?:the|a|new|file|o|arquivo)){0,3} |(?:创建|新增|写入)了? ?)`?(\w[\w./-]{0,200}\/[\w.-]{1,100}\.[a-z]\w{0,7})(?![\w/])/gi;

export const claimsOf = cached(({ sections, markdown }: Handoff): Claim[] =>
  sections
    .filter(({ roles }) => roles.some((role) => REPORTING_ROLES.includes(role)))
    .flatMap(({ body }) => {
      const quoted = spansIn(markdown.quotations, body).map(({ start, end }) => ({
        start: start - body.start,
        end: end - body.start,
      }));
      // A sentence goes on over a hard wrap.
      const text = blankOut(markdown.prose.slice(body.start, body.end), quoted).replace(
        /(?<=\S)\r?\n(?= {0,8}[\p{Ll}`])/gu,
        (wrap) => " ".repeat(wrap.length),
      );
      return [...text.matchAll(CLAUSE)].flatMap(({ 0: clause, index }) => {
        const start = body.start + index + clause.length - clause.trimStart().length;
        return claimsIn(clause, { start, end: body.start + index + clause.trimEnd().length });
      });
    }),
);

function claimsIn(clause: string, span: Span): Claim[] {
  const words = foldLetters(clause.replace(/`[^`]*`/g, " ")).replaceAll("’", "'");
  if (HEDGE.test(words) || /^\s*[-*] \[ \]/.test(clause)) return [];
  const claims: Claim[] = [...clause.matchAll(WRITTEN_FILE)].map(([, name = ""]) => ({ kind: "file", name, span }));
  if (COMMITS.test(words)) {
    const ids = clause.match(COMMIT_ID) ?? [];
    claims.push(...ids.map((name): Claim => ({ kind: "commit", name, span })));
    if (ids.length === 0 && WAS_COMMITTED.test(words)) claims.push({ kind: "commit", span });
  }
  const code = [...clause.matchAll(/`([^`]+)`/g)].map(([, text = ""]) => text);
  const purposes = Object.entries(PURPOSES).flatMap(([purpose, cue]) => (cue.test(words) ? purpose : []));
  if (PASSES.test(words) && purposes.length + code.length > 0)
    claims.push({ kind: "passes", purposes, isSweeping: SWEEPING.test(words), code, span });
  return claims;
}
