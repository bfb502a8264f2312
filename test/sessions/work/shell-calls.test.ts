import fc from "fast-check";
import { expect, test } from "vitest";
import { commitsMadeBy, testRunOf } from "../../../src/sessions/work/shell-calls";
import { splitCommands } from "../../../src/sessions/work/shell-words";

const call = (command, output = "", succeeded = true) => ({ command, succeeded, output: () => output });

test.each([
  ["npm test"],
  ["pnpm --filter web run test:unit"],
  ["CI=1 timeout 60 npx vitest run"],
  ["uv run python -m pytest -k 'a or b'", 'uv run python -m pytest -k "a or b"'],
  ["./gradlew :app:test"],
  ["go test ./..."],
  ["node --test"],
  ["bash scripts/run-tests.sh"],
  ["cd web && npm ci && npm test 2>&1 | tail -20", "cd web && npm test"],
])("%s runs tests", (command, reported = command) => {
  expect(testRunOf(call(command))).toEqual({ command: reported, passed: true });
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
])("%j runs no tests", (command) => {
  expect(testRunOf(call(command))).toBeUndefined();
});

test("when the exit code is another command's, the output tells whether the tests passed", () => {
  expect(testRunOf(call("npm test | tail", "Tests: 2 failed, 5 passed")).passed).toBe(false);
  expect(testRunOf(call("npm test | tail", "Tests: 0 failed, 7 passed")).passed).toBe(true);
  expect(testRunOf(call("npm test && git push", "7 passed\nerror: failed to push", false)).passed).toBe(true);
  expect(testRunOf(call("npm test && git push", "Cannot find module", false)).passed).toBe(false);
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
      expect(splitCommands(`echo "${word.replace(/["\\$`]/g, "\\$&")}"; ls`)).toEqual([["echo", word], ["ls"]]);
    }),
  );
});
