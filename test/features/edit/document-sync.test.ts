import fc from "fast-check";
import { expect, test } from "vitest";
import { ChangeLink } from "../../../src/features/edit/sync/change-link";
import { toChangeSet, toEdits } from "../../../src/features/edit/sync/difference";
import { DocumentSync } from "../../../src/features/edit/sync/document-sync";
import { applyEdits } from "../../../src/platform/text";

const tick = () => new Promise((resolve) => setImmediate(resolve));

/** A page, a document, and the wires between them, on which nothing moves until the test says so. */
function createWorld(start) {
  const world = { document: start, page: start, version: 0, steps: 0, refused: 0, readOnly: false, errors: [] };
  const [toHost, toPage, requests] = [[], [], []];
  const link = new ChangeLink("page");
  const sync = new DocumentSync(
    {
      text: () => world.document,
      apply: (edits) => new Promise((resolve) => requests.push({ edits, version: world.version, resolve })),
    },
    {
      onUpdate: (update) => toPage.push(structuredClone(update)),
      onMerged: () => undefined,
      onRefused: () => (world.refused += 1),
      onError: (error) => world.errors.push(error),
    },
  );
  const write = (text) => {
    world.document = text;
    world.version += 1;
    sync.documentChanged();
  };
  const moves = {
    reachHost: () => toHost.length && sync.receive(...toHost.shift()),
    reachPage: () => toPage.length && (world.page = applyEdits(world.page, toEdits(link.receive(toPage.shift())))),
    pause: () => void sync.flush(),
    answer() {
      const request = requests.shift();
      const accepted = request?.version === world.version && !world.readOnly;
      if (accepted) write(applyEdits(world.document, request.edits));
      if (accepted) world.steps += 1;
      request?.resolve(accepted);
    },
  };
  return Object.assign(world, moves, {
    sync,
    write,
    edit(edit, kind = "typing") {
      toHost.push([link.send(toChangeSet([edit], world.page.length)), kind]);
      world.page = applyEdits(world.page, [edit]);
    },
    async settle() {
      do {
        while (toHost.length) moves.reachHost();
        moves.pause();
        moves.answer();
        while (toPage.length) moves.reachPage();
        await tick();
      } while (toPage.length + requests.length > 0 && world.refused === 0);
    },
  });
}

const insert = (at, text) => ({ start: at, end: at, text });

const move = fc.record({
  name: fc.constantFrom(
    "type",
    "act",
    "erase",
    "agentAdds",
    "agentErases",
    "reachHost",
    "reachPage",
    "pause",
    "answer",
  ),
  at: fc.nat(),
});

test("in any order of typing, outside writes and delays, both copies agree and keep every character", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 60, size: "max" }), async (moves) => {
      const world = createWorld("one two\nthree four\nfive six\n".repeat(2));
      // Each writer adds characters that occur nowhere else, and erases only letters of the first text.
      const added = [];
      const fresh = () => added[added.push(String.fromCharCode(0x4e00 + added.length)) - 1];
      const erase = (text, at) => {
        const start = at % text.length;
        return { start, end: start + (/[a-z]/.test(text[start]) ? 1 : 0), text: "" };
      };
      for (const { name, at } of moves) {
        const { page, document } = world;
        if (name === "type") world.edit(insert(at % (page.length + 1), fresh()));
        else if (name === "act") world.edit(insert(at % (page.length + 1), `${fresh()}\n`), "action");
        else if (name === "erase") world.edit(erase(page, at));
        else if (name === "agentAdds") world.write(applyEdits(document, [insert(at % document.length, fresh())]));
        else if (name === "agentErases") world.write(applyEdits(document, [erase(document, at)]));
        else world[name]();
        await tick();
      }
      world.refused = 0;
      await world.settle();
      expect(world.errors).toEqual([]);
      expect(world.page).toBe(world.document);
      // A clash keeps both versions of its block, so a character may be there twice.
      expect([...new Set(world.document.match(/\p{sc=Han}/gu))].sort()).toEqual(added);
    }),
    { numRuns: 500 },
  );
});

test("words typed into a passage that an agent replaces at the same moment survive whole", async () => {
  const world = createWorld("# Title\n\nThe old passage.\n");
  [..."mine "].forEach((character, n) => world.edit(insert(13 + n, character)));
  world.write("Something else entirely");
  await world.settle();
  expect(world.document).toMatch(/^<{7} [^]*The mine old passage[^]*={7}\nSomething else entirely\n>{7}/);
  expect(world.page).toBe(world.document);
});

test("a run of typing is one undo step, and so is each action", async () => {
  const world = createWorld("");
  [..."abc"].forEach((character, n) => world.edit(insert(n, character)));
  world.edit(insert(3, "1"), "action");
  world.edit(insert(4, "2"), "action");
  await world.settle();
  expect([world.document, world.steps]).toEqual(["abc12", 3]);
});

test("an undo runs after the typing before it and before the typing after it", async () => {
  const world = createWorld("");
  let textAtUndo;
  world.edit(insert(0, "a"));
  world.reachHost();
  void world.sync.flush(async () => (textAtUndo = world.document));
  world.edit(insert(1, "b"), "action");
  await world.settle();
  expect([textAtUndo, world.document]).toEqual(["a", "ab"]);
});

test("unsaved changes go back in after a reload from disk, with what was typed during it", async () => {
  const saved = "top\n\nmiddle\n\nbottom\n";
  const world = createWorld(saved);
  world.edit(insert(11, " unsaved"));
  await world.settle();
  void world.sync.reloadKeepingChanges(async () => {
    world.edit(insert(19, " and more"));
    world.reachHost();
    world.write("new top\n\nmiddle\n\nbottom\nend\n");
    return saved;
  });
  await world.settle();
  expect(world.document).toBe("new top\n\nmiddle unsaved and more\n\nbottom\nend\n");
  expect(world.page).toBe(world.document);
});

test("changes that the document refuses are reported, kept for a reloaded page, and applied later", async () => {
  const world = createWorld("a");
  world.readOnly = true;
  world.edit(insert(1, "b"));
  await world.settle();
  expect([world.refused, world.document, world.sync.connect()]).toEqual([1, "a", "ab"]);
  Object.assign(world, { readOnly: false, refused: 0 });
  await world.settle();
  expect(world.document).toBe("ab");
});

test("a change to a text of another length is refused", () => {
  const world = createWorld("abc");
  expect(() => world.sync.receive({ changes: [7, [0, "x"]], seen: 0 }, "action")).toThrow(RangeError);
});
