import { foldLetters, wordsOf } from "../../markdown/words";
import type { ParseOptions, SectionRole } from "../handoff";
import { EXPLICIT_NEXT_STEPS, LIKELY_NEXT_STEPS, NOT_NEXT_STEPS, NOT_WORK, ROLE_KEYWORDS } from "./keywords";

/** Longer headings are sentences, whose subject is in their first words. */
const SUBJECT_WORDS = 8;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** Folded words with one space between them, without a leading number. */
export function foldHeading(heading: string): string {
  return wordsOf(heading.slice(0, 200).replace(/['’]/g, "")).replace(
    /^(?:\d{1,3}[a-z]? |[一二三四五六七八九十]{1,3} ){1,3}/,
    "",
  );
}

/** Compiles a keyword list, as `ROLE_KEYWORDS` describes them, into a pattern for folded headings. */
export function keywordPattern(keywords: string, flags = ""): RegExp {
  const alternatives = keywords.split("|").map((written) => {
    const keyword = foldLetters(written.trim());
    if (UNSPACED.test(keyword)) return keyword.replaceAll(" ", " ?");
    return `(?<![a-zа-я])${keyword.endsWith("*") ? `${keyword.slice(0, -1)}[a-zа-я]*` : `${keyword}(?![a-zа-я])`}`;
  });
  return new RegExp(alternatives.join("|"), flags);
}

const ROLES = ROLE_KEYWORDS.map(({ role, any, except }) => ({
  role,
  any: keywordPattern(any),
  except: except === undefined ? undefined : keywordPattern(except, "g"),
}));
const NOT_STEPS = keywordPattern(NOT_NEXT_STEPS);
const NO_WORK = keywordPattern(NOT_WORK);
const EXPLICIT_STEPS = keywordPattern(EXPLICIT_NEXT_STEPS);
const LIKELY_STEPS = keywordPattern(LIKELY_NEXT_STEPS);

/** What a heading says that its section holds. A remark in brackets counts only when the rest says nothing. */
export function rolesOf(heading: string, aliases: ParseOptions["headingAliases"] = {}): SectionRole[] {
  const subject = foldHeading(heading.replace(/[(（][^()（）]{0,200}[)）]/g, " "));
  const aliased = (Object.keys(aliases) as SectionRole[]).filter((role) =>
    aliases[role]?.some((alias) => foldHeading(alias) !== "" && ` ${subject} `.includes(` ${foldHeading(alias)} `)),
  );
  if (aliased.length > 0) return aliased;
  const roles = matchRoles(subject);
  return roles.length > 0 ? roles : matchRoles(foldHeading(heading));
}

function matchRoles(folded: string): SectionRole[] {
  const subject = folded.split(" ").slice(0, SUBJECT_WORDS).join(" ");
  const roles = ROLES.filter(({ any, except }) => any.test(except ? subject.replace(except, "-") : subject));
  return roles
    .map(({ role }) => role)
    .filter((role) => role !== "next-steps" || !(NOT_STEPS.test(subject) || holdsNoWork(subject)))
    .filter((role, _, all) => role !== "context" || !all.includes("summary"));
}

export function mayListSteps(heading: string): boolean {
  const folded = foldHeading(heading);
  return LIKELY_STEPS.test(folded) && !NOT_STEPS.test(folded) && !holdsNoWork(heading);
}

export function namesNextSteps(heading: string): boolean {
  return EXPLICIT_STEPS.test(foldHeading(heading));
}

/** Whether a heading or label says that what is under it is not to be done. One that names the next steps never does. */
export function holdsNoWork(heading: string): boolean {
  const folded = foldHeading(heading);
  return NO_WORK.test(folded) && !EXPLICIT_STEPS.test(folded);
}
