export interface Token {
  /** A word is a keyword, a name or a number, in lower case. */
  readonly kind: "word" | "text" | "symbol";
  readonly value: string;
}

const WORD_OR_SYMBOL = /(\w+)|!=|<>|==|\|\||[^]/y;

/** Splits SQL into statements and those into tokens, leaving out comments. */
export function statementsOf(sql: string): Token[][] {
  const statements: Token[][] = [[]];
  for (let at = 0; at < sql.length;) {
    const [token, end] = tokenAt(sql, at);
    if (token?.kind === "symbol" && token.value === ";") statements.push([]);
    else if (token) statements.at(-1)?.push(token);
    at = end;
  }
  return statements;
}

function tokenAt(sql: string, at: number): [Token | undefined, number] {
  const after = (closer: string, from: number): number => {
    const found = sql.indexOf(closer, from);
    return found < 0 ? sql.length : found + closer.length;
  };
  const first = sql.charAt(at);
  if (first.trim() === "") return [undefined, at + 1];
  if (sql.startsWith("--", at)) return [undefined, after("\n", at)];
  if (sql.startsWith("/*", at)) return [undefined, after("*/", at + 2)];
  if (first === "'" || first === '"') {
    let end = after(first, at + 1);
    while (sql[end] === first) end = after(first, end + 1);
    return [{ kind: "text", value: sql.slice(at + 1, end - 1).replaceAll(first + first, first) }, end];
  }
  WORD_OR_SYMBOL.lastIndex = at;
  const [value = first, word] = WORD_OR_SYMBOL.exec(sql) ?? [];
  return [{ kind: word ? "word" : "symbol", value: value.toLowerCase() }, at + value.length];
}

/** A position in one statement. `expect` and `next` throw on SQL that is not understood. */
export class Cursor {
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  get done(): boolean {
    return this.at >= this.tokens.length;
  }

  /** Moves past these keywords or symbols if they come next. */
  take(...values: string[]): boolean {
    const found = values.every((value, index) => {
      const token = this.tokens[this.at + index];
      return token?.kind !== "text" && token?.value === value;
    });
    if (found) this.at += values.length;
    return found;
  }

  expect(...values: string[]): void {
    if (!this.take(...values)) throw new SyntaxError(`Expected ${values.join(" ")}`);
  }

  next(): Token {
    const token = this.tokens[this.at++];
    if (!token) throw new SyntaxError("The statement ends early");
    return token;
  }

  /** One or more of something, with commas between. */
  list<T>(read: () => T): T[] {
    const values = [read()];
    while (this.take(",")) values.push(read());
    return values;
  }

  /** A list in brackets. */
  tuple<T>(read: () => T): T[] {
    this.expect("(");
    const values = this.list(read);
    this.expect(")");
    return values;
  }
}
