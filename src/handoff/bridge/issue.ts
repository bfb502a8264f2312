/** A number that opens a part of a branch name, as in `fix/412-retry` or `issue-412`, and is no date. */
const NUMBER_IN_BRANCH = /(?:^|\/)(?:issues?[-_/]|gh-)?(?!20\d\d-?[01]\d)(\d{1,7})(?:[-_]|$)/i;
/** Standards and algorithms are spelt like tracker keys. */
const NOT_A_KEY = /^(?:UTF|SHA|ISO|RFC|AES|RSA|CVE|GPT|HTTP|TLS|ES|ADR)-/;

/** The first issue that the texts name, by the project's patterns, else the number in the branch's name. */
export function findIssue(patterns: readonly string[], branch: string, texts: readonly string[]): string | undefined {
  const expressions = patterns.map((pattern) => {
    const source = pattern
      .replace(/[$()*+.?[\\\]^|]|\{(?!number\}|KEY\})|(?<!\{number|\{KEY)\}/g, "\\$&")
      .replaceAll("{number}", String.raw`\d{1,7}`)
      .replaceAll("{KEY}", "[A-Z]{2,10}");
    return new RegExp(`(?<![A-Za-z0-9&])${source}(?![A-Za-z0-9\\]])`, "g");
  });
  const named = (text: string): string | undefined =>
    expressions.flatMap((expression) => text.match(expression) ?? []).find((issue) => !NOT_A_KEY.test(issue));
  const number = NUMBER_IN_BRANCH.exec(branch)?.[1];
  const byNumber = number && patterns.find((pattern) => !pattern.includes("{KEY}"))?.replace("{number}", number);
  return named(branch) ?? byNumber ?? texts.map(named).find(Boolean);
}
