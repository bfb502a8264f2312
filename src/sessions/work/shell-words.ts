const HERE_DOCUMENT = /<<-?[ \t]{0,8}["']?([A-Za-z_]\w{0,63})["']?/y;
const ESCAPABLE = `"'\\$\` \n;&|()`;

export interface SimpleCommand {
  /** The program and its arguments. */
  readonly words: readonly string[];
  /** The files that its output is redirected to. */
  readonly targets: readonly string[];
  /** The operator after it. A line break counts as `;`, and so does the end. */
  readonly joint: "&&" | "||" | "|" | "&" | ";";
}

/**
 * Splits a command line into its simple commands, well enough to tell what it runs: quotes hold words together, and
 * here-documents and comments are skipped. Nothing is expanded or run.
 */
export function splitCommands(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let words: string[] = [];
  let targets: string[] = [];
  let word = "";
  let redirection: "in" | "out" | undefined;
  let hereMark: string | undefined;

  const endWord = (): void => {
    if (!word) return;
    if (!redirection) words.push(word);
    else if (redirection === "out" && !word.startsWith("&")) targets.push(word);
    [word, redirection] = ["", undefined];
  };
  const endCommand = (joint: SimpleCommand["joint"]): void => {
    endWord();
    // After a closing bracket, the operator belongs to the last command inside it.
    const last = words.length === 0 && joint !== ";" ? commands.pop() : undefined;
    if (last) commands.push({ ...last, joint });
    else if (words.length > 0) commands.push({ words, targets, joint });
    [words, targets, redirection] = [[], [], undefined];
  };

  for (let at = 0; at < line.length; at++) {
    const char = line.charAt(at);
    const next = line.charAt(at + 1);
    HERE_DOCUMENT.lastIndex = at;
    const here = char === "<" ? HERE_DOCUMENT.exec(line) : null;
    if (here) {
      hereMark = here[1];
      at += here[0].length - 1;
    } else if (char === "\\" && ESCAPABLE.includes(next)) {
      word += next === "\n" ? "" : next;
      at++;
    } else if (char === '"' || char === "'") {
      const end = closingQuote(line, at);
      word += char === '"' ? line.slice(at + 1, end).replace(/\\(["\\$`])/g, "$1") : line.slice(at + 1, end);
      at = end;
    } else if (char === "#" && !word) {
      at = indexOrEnd(line, "\n", at) - 1;
    } else if (char === "\n") {
      endCommand(";");
      if (hereMark) at = indexOrEnd(line, `\n${hereMark}`, at) + hereMark.length;
      hereMark = undefined;
    } else if (char === ">" || char === "<") {
      if (/^[\d&]$/.test(word)) word = "";
      endWord();
      redirection = char === ">" ? "out" : "in";
    } else if ((char === "&" || char === "|") && next === char) {
      endCommand(char === "&" ? "&&" : "||");
      at++;
    } else if (char === "|" || (char === "&" && !redirection && next !== ">")) {
      endCommand(char);
    } else if (";()".includes(char)) {
      endCommand(";");
    } else if (char === " " || char === "\t" || char === "\r") {
      endWord();
    } else {
      word += char;
    }
  }
  endCommand(";");
  return commands;
}

function indexOrEnd(text: string, part: string, from: number): number {
  const index = text.indexOf(part, from);
  return index < 0 ? text.length : index;
}

function closingQuote(line: string, open: number): number {
  const quote = line.charAt(open);
  let at = open + 1;
  for (; at < line.length && line.charAt(at) !== quote; at++) {
    if (quote === "'") continue;
    HERE_DOCUMENT.lastIndex = at;
    // In "$(cat <<EOF … EOF)" the quotes of the document close nothing.
    const mark = line.startsWith("(cat ", at - 5) ? HERE_DOCUMENT.exec(line)?.[1] : undefined;
    if (mark) at = indexOrEnd(line, `\n${mark}`, at);
    else if (line.charAt(at) === "\\") at++;
  }
  return at;
}
