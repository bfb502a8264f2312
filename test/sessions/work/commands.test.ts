import fc from "fast-check";
import { expect, test } from "vitest";
import { checksRunBy, coverageOf } from "../../../src/sessions/work/checks";
import { gitStepsOf } from "../../../src/sessions/work/git-steps";
import { replayHistory } from "../../../src/sessions/work/history";
import { filesUsedBy } from "../../../src/sessions/work/shell-files";
import { splitCommands } from "../../../src/sessions/work/shell-words";

const call = (command, output = "", succeeded = true) => ({ command, succeeded, output: () => output });
const outcomeOf = (...given) =>
  checksRunBy(call(...given))
    .map(({ outcome }) => outcome)
    .join();
const commitsMadeBy = (given) =>
  gitStepsOf(given)
    .filter(({ kind }) => kind === "commit")
    .map(({ sha, subject }) => ({ sha, subject }));

test.each([
  ["mise run test:ci"],
  ["just verify"],
  ["cargo clippy --all-targets"],
  ["npx tsc --noEmit"],
  ["./scripts/check.sh"],
  ["npm test"],
  ["pnpm --filter web run test:unit"],
  ["CI=1 timeout 60 npx vitest run"],
  ["uv run python -m pytest -k 'a or b'", 'uv run python -m pytest -k "a or b"'],
  ["./gradlew :app:test"],
  ["go test ./..."],
  ["node --test"],
  ["bash scripts/run-tests.sh"],
  ["cd web && npm ci && npm test 2>&1 | tail -20", "cd web && npm test"],
])("%s is a check", (command, reported = command) => {
  expect(checksRunBy(call(command, "3 passed"))).toEqual([{ command: reported, outcome: "passed", error: "" }]);
});

test.each([
  "cat test/cart.test.js",
  "npm install vitest",
  "grep -rn pytest .",
  'git commit -m "Run npm test; pytest"',
  "cat > ci.sh <<'EOF'\nnpm test\nEOF",
  "test -f a.js",
  "pytest --version",
  "ls # npm test",
  "npm ci",
  "npm run test:watch",
  "npm test &",
  "python3 -c 'import test'",
])("%j is no check", (command) => {
  expect(checksRunBy(call(command))).toEqual([]);
});

test.each([
  ["npm test | tail", "Tests: 2 failed, 5 passed", true, "failed"],
  ["npm test | tail", "Tests: 0 failed, 7 passed", true, "passed"],
  ["npm test | tail", "\u001b[31m1 failing\u001b[0m", true, "failed"],
  ["npm test | tail -1", "Duration 2s", true, "unknown"],
  ["npm test; echo done", "done", true, "unknown"],
  ["npm test || true", "1 failed", true, "failed"],
  ["set -o pipefail; npm run lint | tail", "", true, "passed"],
  ["go test ./... | tail", "ok  \tshop/cart\t0.1s", true, "passed"],
  ["go test ./... | head -1", "ok  \tshop/cart\t0.1s", true, "unknown"],
  ["go test -run Nothing ./cart", "ok  \tshop/cart\t0.1s [no tests to run]", true, "unknown"],
  ["pytest --cov", `collected 0 items\n${"src/cart.py  12  12  0%\n".repeat(100)}`, true, "unknown"],
  ["pytest -k nothing", "no tests ran in 0.01s", true, "unknown"],
  ["npm test && git push", "7 passed\nerror: failed to push", false, "passed"],
  ["npm test && git push", "Cannot find module", false, "unknown"],
  ["npm run lint && npm test", "", true, "passed,passed"],
  ["npm run lint && npm test", "1 problem", false, "failed"],
  ["./prove-it", "12 examples, 1 failure", false, "failed"],
  ["cat results.txt", "12 passed", true, ""],
  ["npm run lint:full", 'npm error Missing script: "lint:full"', false, ""],
])("%s that printed %j (exit 0: %s) is %j", (command, output, succeeded, outcome) => {
  expect(outcomeOf(command, output, succeeded)).toBe(outcome);
});

test("without an exit code, only the output can tell", () => {
  const outcomes = ["", "4 passed"].map(
    (output) => checksRunBy({ command: "npm test", output: () => output })[0].outcome,
  );
  expect(outcomes).toEqual(["unknown", "passed"]);
});

test("a failure keeps the few lines that say why", () => {
  const output = `${"✓ fine\n".repeat(9000)}FAIL cart.test.js\nError: lock wait timeout\n    at run (a.js:1)\n1 failed`;
  expect(checksRunBy(call("npm test", output, false))[0].error).toBe(
    "FAIL cart.test.js\nError: lock wait timeout\n1 failed",
  );
});

test.each([
  ["go test ./cart/ -run TestTotal -v", "go test ./...", "all"],
  ["npx vitest run test/cart.test.ts", "npm test", "all"],
  ["pytest tests/unit/test_a.py", "pytest tests/unit", "all"],
  ["go build ./...", "make test", "all"],
  ["npm run test:e2e", "npm test", "none"],
  ["go test -tags=integration ./...", "go test ./...", "none"],
  ["npm test", "npx vitest run test/cart.test.ts", "none"],
  ["npm test", "cd web && npm test", "none"],
  ["npm run build", "npm test", "none"],
  ["npx tsc --noEmit", "npm run lint", "none"],
  ["pytest", "go test ./...", "none"],
  ["npm run lint && npm test", "npm run lint", "some"],
])("after %s failed, a passing %s covers %s of it", (failed, passed, covered) => {
  expect(coverageOf(failed, [passed])).toBe(covered);
});

test.each([
  ["git reset --hard HEAD~1", "made made undone"],
  ["git reset --soft HEAD^^", "made undone undone"],
  ["git reset --hard aaaaaaa", "made undone undone"],
  ["git reset --hard origin/main", "undone undone undone"],
  ["git push && git reset --hard origin/main", "made made made"],
  ["git checkout other && git reset --hard HEAD~1", "made made made"],
  ["git revert --no-edit bbbbbbb", "made undone made"],
  ["git reset HEAD src/cart.js", "made made made"],
  ["git commit -q --amend --no-edit", "made made amended made"],
])("after %s, three commits are: %s", (command, states) => {
  const calls = [..."abc"].map((letter) => call("git commit -m x", `[main ${letter.repeat(7)}] ${letter}`));
  const steps = [...calls, call(command)].flatMap(gitStepsOf).map((step, key) => ({ ...step, key, ts: "" }));
  expect(
    replayHistory(steps)
      .commits.map(({ state }) => state)
      .join(" "),
  ).toBe(states);
});

test("a pull request is known by the address that was printed", () => {
  const made = gitStepsOf(call('gh pr create --title "Round totals" --body x', "https://example.com/shop/pull/7\n"));
  expect(made).toMatchObject([{ kind: "made", ref: "https://example.com/shop/pull/7", title: "Round totals" }]);
});

test.each([
  ["cat > src/a.js <<'EOF'\necho x > b.js\nEOF\ncat <<EOF >>docs/b.md\nx\nEOF", ["/p/src/a.js", "/p/docs/b.md"], []],
  ["cd web && sed -i 's/a.b/c.d/' a.ts && tee -a b.ts < c.ts", ["/p/web/a.ts", "/p/web/b.ts"], ["/p/web/a.ts"]],
  ["sed -n '1,80p' a.ts; rg -n foo.bar b.ts", [], ["/p/a.ts", "/p/b.ts"]],
  ['npm test > out.txt 2>&1; echo x > "$FILE.js" 2>/dev/null', [], []],
])("%j writes %j and reads %j", (command, edited, read) => {
  expect(filesUsedBy({ ...call(command), cwd: "/p" })).toEqual({ edited, read });
});

test("a commit is taken from git's report, even when a later command fails", () => {
  expect(commitsMadeBy(call("git commit -m x && git push", "[main (root-commit) 4c6e16b] Add tax", false))).toEqual([
    { sha: "4c6e16b", subject: "Add tax" },
  ]);
});

test("a quiet commit has the subject that was asked for", () => {
  const command = `git -C web commit -qm "$(cat <<'EOF'\nSay "tax"\n\nWhy\nEOF\n)"`;
  expect(commitsMadeBy(call(command))).toEqual([{ subject: 'Say "tax"' }]);
});

test("a commit that failed, found nothing or was only mentioned is none", () => {
  expect(commitsMadeBy(call("git commit -m x", "hook failed", false))).toEqual([]);
  expect(commitsMadeBy(call("git commit -m x || true", "nothing to commit"))).toEqual([]);
  expect(commitsMadeBy(call("echo git commit -m x", "[main 4c6e16b] x"))).toEqual([]);
});

test("a quoted word stays one word, whatever it holds", () => {
  const unit = fc.constantFrom(..."a \n\"'\\;|&#()<$`");
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (word) => {
      expect(splitCommands(`echo "${word.replace(/["\\$`]/g, "\\$&")}"; ls`).map(({ words }) => words)).toEqual([
        ["echo", word],
        ["ls"],
      ]);
    }),
  );
});
