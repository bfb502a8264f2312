import { expect, test, vi } from "vitest";
import { ShownRows } from "../../../src/hosts/extension/tree/shown-rows";

const leaf = (id, label = id) => ({ id, label });
const group = (id, children) => ({ id, label: id, children: () => children });
const tree = (sessions) => () => [group("batons", [leaf("baton")]), group("sessions", sessions)];

/** Asks for every row, as VS Code does when all are unfolded. */
function showAll(build) {
  const shown = new ShownRows();
  const roots = shown.show(undefined, build());
  const [, [session]] = roots.map((row) => shown.show(row, row.children()));
  return { shown, sessions: roots[1], session };
}

test("only the row that changed is repainted, once, and it is the object that VS Code holds", () => {
  const { shown, session } = showAll(tree([leaf("a"), leaf("b")]));
  expect(shown.update(undefined, tree([leaf("a"), leaf("b")]))).toEqual([]);
  const renamed = tree([leaf("a", "renamed"), leaf("b")]);
  const outdated = shown.update(undefined, renamed);
  expect(outdated).toEqual([leaf("a", "renamed")]);
  expect(outdated[0]).toBe(session);
  expect(shown.update(undefined, renamed)).toEqual([]);
});

test.each([
  ["added", [leaf("a"), leaf("b"), leaf("c")]],
  ["removed", [leaf("a")]],
  ["moved", [leaf("b"), leaf("a")]],
])("a row that is %s repaints its parent, which then gives the new rows", (_how, rows) => {
  const { shown, sessions } = showAll(tree([leaf("a"), leaf("b")]));
  expect(shown.update(undefined, tree(rows))).toEqual([sessions]);
  expect(sessions.children()).toEqual(rows);
});

test("a row that gains children is repainted, and a change at the top repaints all", () => {
  const { shown, session } = showAll(tree([leaf("a")]));
  expect(shown.update(undefined, tree([group("a", [leaf("step")])]))).toEqual([session]);
  expect(shown.update(undefined, () => [])).toEqual([undefined]);
});

test("rows that are folded away are not built", () => {
  const { shown, sessions } = showAll(tree([leaf("a")]));
  shown.forget(sessions);
  const children = vi.fn(() => []);
  shown.update(undefined, () => [group("batons", [leaf("baton")]), { ...sessions, children }]);
  expect(children).not.toHaveBeenCalled();
});
