// Weighs a value's name, the syntax around it and its own look. The less one of them says, the more the others must.

import { readName, type SecretName, wordSet, wordsOfName } from "./names";
import { isCommonWord, isPlainPassword } from "./plain-passwords";
import { isExpression, isNotation, isPlaceholder, shapeOf } from "./values";

/**
 * - `setting`: where only data can stand, as in `NAME=value`, a URL or a command's argument.
 * - `literal`: a string in code, which may also be a label or a message.
 * - `bare`: unquoted after `=` or `:`, where a variable or a type may stand.
 * - `mention`: next to the name, where any word may stand.
 */
export type Syntax = "setting" | "literal" | "bare" | "mention";

export interface Suspect {
  readonly name: SecretName;
  readonly syntax: Syntax;
  readonly value: string;
  readonly isQuoted: boolean;
  /** The line up to the end of the name, what stands between name and value, and the line from the value's start. */
  readonly before: string;
  readonly operator: string;
  readonly line: string;
}

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Where programs keep their settings. */
const HOLDERS = /^(?:process|import|os|env|ENV|self|this|config|settings|secrets|vars?|req|request|args|options)\b/;
const SENTENCE_WORDS = wordSet(`a an the is are was be been must should can cannot not no do does to of for with and or
  at in on please enter too invalid required missing de da do la le el ist nicht`);

export function isSecret(candidate: Suspect): boolean {
  const { name, value, isQuoted, syntax, line } = candidate;
  if (value.length < 4 || /[^ -~À-ÿ]/.test(value) || isPlaceholder(value) || isNotation(value)) return false;
  if (!isQuoted && (syntax !== "setting" || couldBeCode(line)) && isExpression(value, line)) return false;
  if (value.includes(" ")) return isPassphrase(candidate);
  // A piece of a string that is being joined, as in `"password=" + given + "&"`.
  if (/^[+.,].*[+.,]$/.test(value)) return false;

  const shape = shapeOf(value);
  if (shape === "words") return isChosenWord(candidate);
  if (syntax === "bare" && isNumberedVariable(value)) return false;
  return name.holds === "password" ? isPassword(candidate, shape) : isIssued(candidate, shape);
}

/** Code also writes `NAME=value` without spaces. */
function couldBeCode(line: string): boolean {
  return HOLDERS.test(line) || /^[a-z_][\w.]{2,80}[([](?:\D|$)/.test(line);
}

/** As in `password: newPassword2`. */
function isNumberedVariable(value: string): boolean {
  return /^[a-z][a-zA-Z_]{1,60}\d$/.test(value) && readName(value) !== undefined && wordsOfName(value).length > 1;
}

function isPassword({ name, syntax, value }: Suspect, shape: "mixed" | "random"): boolean {
  const hasLetters = /[a-z]/i.test(value);
  if (syntax === "setting") return name.isSure || (hasLetters && value.length >= 6);
  if (syntax === "literal" && name.isSure) return true;
  if (syntax === "mention") return name.isSure && value.length >= 6 && hasLetters && /\d/.test(value);
  const looksChosen = /\d|[!@#$%^&*]./.test(value) || shape === "random";
  return value.length >= 6 && looksChosen && (name.isSure || hasLetters);
}

function isIssued({ name, syntax, value, before }: Suspect, shape: "mixed" | "random"): boolean {
  if (/^\d{1,15}$/.test(value)) return false;
  // Alone, `key` and `token` mostly name a row, a job or a session.
  const isAlone = name.words.length === 1 && syntax !== "setting";
  if (isAlone && (name.words[0] === "key" || (name.words[0] === "token" && UUID.test(value)))) return false;
  const isRandom = (shape === "random" || isJumbled(value)) && (/\d/.test(value) || value.length >= 16);
  if (!name.isSure) {
    if (syntax === "setting" && /[A-Z]_KEY\w{0,20}$/.test(before)) return value.length >= (isRandom ? 10 : 16);
    return syntax !== "mention" && isRandom && value.length >= 16;
  }
  if (syntax === "mention") return isRandom ? value.length >= 12 : value.length >= 16 && /\d{3}/.test(value);
  return value.length >= 8 && (syntax === "setting" || isRandom || /\d/.test(value));
}

/** No word is this long, and a name in code would have fewer capitals. */
function isJumbled(value: string): boolean {
  const capitals = value.replace(/[^A-Z]/g, "").length;
  return /^[a-z\d]{20,}$/i.test(value) && capitals > value.length / 4 && /[a-z]/.test(value);
}

/** Plain words are a secret only under a sure name, and where they are not a label or the name said again. */
function isChosenWord(candidate: Suspect): boolean {
  const { name, syntax, value, before, operator, line } = candidate;
  if (syntax === "mention") return name.isSure && isJumbled(value);
  if (syntax === "bare") {
    // In a connection string, `Pwd` is not the working folder.
    const isPassword = name.holds === "password" && (name.isSure || /; ?pwd$/i.test(before));
    return isPassword && isPlainPassword({ before, operator, value, after: line.slice(value.length) });
  }

  const words = wordsOfName(value);
  const isLong = name.holds === "password" || value.length >= 8;
  if (words.join() === name.words.join()) return false;
  if (syntax === "setting") return isLong && (name.isSure || /_(?:PASS|PWD?)$|PASSWORD_\w+$/.test(before));
  const repeatsName = name.words.length > 1 && words.join().includes(name.words.slice(-2).join());
  const isLabel = words.every((word) => isCommonWord(word) || readName(word)?.isSure);
  return name.isSure && name.holds !== "token" && isLong && !repeatsName && !isLabel;
}

/** Tells `"correct horse battery"` from `"Password must be at least 8 characters"`. */
function isPassphrase({ name, syntax, value }: Suspect): boolean {
  if (!name.isSure || name.holds === "token" || value.length < 8 || !/^\w.*[\w!]$/.test(value)) return false;
  const words = value.toLowerCase().split(" ");
  if (syntax === "setting") return !words.some((word) => readName(word)?.holds === "password");
  const isSentence = words.some((word) => SENTENCE_WORDS.has(word) || readName(word)) || /^[A-Z]\D*$/.test(value);
  return syntax === "literal" && !isSentence && !words.every(isCommonWord) && /^[\w !-]+$/.test(value);
}
