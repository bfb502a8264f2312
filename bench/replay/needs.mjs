// What the work after a compaction turned out to need from the time before it. docs/benchmarks.md gives the method.

const NEXT_CALLS = 40;
const QUOTED_LENGTH = 60;
const LONG_STATEMENT = 6;

const CHECK_WORD = /(?:^|[ :/_-])(?:tests?|lint|build|check|vet|fmt|tsc|pytest|vitest|jest|eslint|clippy|typecheck)\b/;
const NOT_A_CHECK = /^(?:git|gh|cat|ls|cd|rg|grep|find|sed|echo|head|tail|rm|mkdir|touch|test|wc|which) /;

export const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const start = (text) => squeezed(text).slice(0, QUOTED_LENGTH);
const wordCount = (text) => squeezed(text).split(" ").length;
const shared = (before, after) => [...new Set(before)].filter((one) => after.includes(one));

/** The program and its subcommands, as in `npm run lint`, of each check in a command line. */
function checksIn(line) {
  return line
    .split("<<")[0]
    .split(/&&|\|\||[;|\n]/)
    .map((part) => /^[a-z][\w.-]*(?: [a-z][\w:-]*(?= |$)){0,2}/.exec(squeezed(part).replace(/^(?:\w+=\S* )+/, ""))?.[0])
    .filter((name) => name && CHECK_WORD.test(name) && !NOT_A_CHECK.test(`${name} `));
}

function namesIn(text) {
  const spans = text.match(/`[^`\n]{1,80}`/g) ?? [];
  const names = spans.flatMap((span) => span.match(/[A-Za-z_]\w{5,}/g) ?? []);
  return names.filter((name) => /[a-z][A-Z]|[a-zA-Z]_[a-zA-Z]/.test(name));
}

function questionsIn(events) {
  const said = events.filter(({ user, agent }) => user ?? agent);
  return said.flatMap(({ user }, index) => {
    const closing = said[index - 1]?.agent?.trim().split(/\n\n/).at(-1) ?? "";
    const question = closing.split(/(?<=[.!?])\s+|\n/).findLast((sentence) => /\?\**$/.test(sentence));
    return user && question && wordCount(user) < LONG_STATEMENT ? start(question) : [];
  });
}

/** For each row of the table, the texts that a handoff at the cut should hold. */
export function needsAt(before, after, cwd) {
  const callsOf = (events) => events.flatMap(({ call }) => call ?? []);
  const [earlier, next] = [callsOf(before), callsOf(after).slice(0, NEXT_CALLS)];
  const files = (calls) =>
    calls
      .flatMap((call) => call.files)
      .map((path) => path.replace(`${cwd}/`, ""))
      .filter((path) => !path.startsWith("/"));
  const checks = (calls) => calls.flatMap(({ command }) => checksIn(command));
  const nextWords = next.flatMap(({ input }) => input.match(/\w+/g) ?? []);
  return {
    "Statements of six words or more": before.flatMap(({ user }) =>
      user && wordCount(user) >= LONG_STATEMENT ? start(user) : [],
    ),
    "Files that were used again": shared(files(earlier), files(next)),
    "Build, test and lint commands that were run again": shared(checks(earlier), checks(next)),
    "Identifiers that were explained, then used": shared(
      before.flatMap(({ agent }) => namesIn(agent ?? "")),
      nextWords,
    ),
    "Questions behind replies of five words or fewer": questionsIn(before),
  };
}
