// Lists what each translation lacks, has to spare or has changed, and fails if there is any.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { readJson, ROOT } from "./bootstrap.mjs";

const SOURCE_FOLDERS = ["src", "webview-ui"];
/** What a translation must keep: placeholders, command links, icons and flags. */
const KEPT = /\{\w+\}|\(command:[^)]+\)|\$\([\w~-]+\)|(?<![\w-])--[a-z][a-z-]*/g;

const LOCALES = ["pt-br", "zh-cn"];

/** The messages that a file passes to `t`, and the lines where it passes something other than a literal. */
export function readMessages(path, text) {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
  const messages = [];
  const unreadable = [];
  const visit = (node) => {
    if (ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === "t") {
      const [message] = node.arguments;
      if (message && ts.isStringLiteralLike(message)) messages.push(message.text);
      else unreadable.push(`${path}:${file.getLineAndCharacterOfPosition(node.getStart(file)).line + 1}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return { messages, unreadable };
}

/** The faults of a translation. Both arguments map keys to text. */
export function compare(english, translated) {
  const keptIn = (text) => (text.match(KEPT) ?? []).sort().join(" ");
  const faults = Object.entries(english).flatMap(([key, text]) => {
    if (!translated[key]) return `missing ${JSON.stringify(key)}`;
    return keptIn(text) === keptIn(translated[key]) ? [] : `differs ${JSON.stringify(key)}`;
  });
  const unused = Object.keys(translated).filter((key) => !Object.hasOwn(english, key));
  return [...faults, ...unused.map((key) => `unused ${JSON.stringify(key)}`)];
}

function readSources() {
  return SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(ROOT, folder, name)),
  )
    .filter((path) => /\.tsx?$/.test(path))
    .sort()
    .map((path) => ({ path: relative(ROOT, path), text: readFileSync(path, "utf8") }))
    .filter(({ text }) => text.includes('"@vscode/l10n"'))
    .map(({ path, text }) => readMessages(path, text));
}

/** One line for each fault in the repository's translations. */
export function findFaults() {
  const read = (name) => (existsSync(join(ROOT, name)) ? readJson(join(ROOT, name)) : {});
  const faultsIn = (name, english) => compare(english, read(name)).map((fault) => `${name}: ${fault}`);
  const sources = readSources();
  const messages = Object.fromEntries(sources.flatMap((source) => source.messages).map((text) => [text, text]));
  return [
    ...sources.flatMap(({ unreadable }) => unreadable).map((place) => `${place}: t needs a string literal`),
    ...LOCALES.flatMap((locale) => [
      ...faultsIn(`l10n/bundle.l10n.${locale}.json`, messages),
      ...faultsIn(`package.nls.${locale}.json`, read("package.nls.json")),
    ]),
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const faults = findFaults();
  console.log(faults.join("\n") || "The translations are complete.");
  process.exitCode = faults.length > 0 ? 1 : 0;
}
