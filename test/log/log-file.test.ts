import fc from "fast-check";
import { expect, test } from "vitest";
import { updateIndex } from "../../src/features/save/index-file";
import { hasDiagram } from "../../src/log/diagram";
import { encodeManifest, encodeRows } from "../../src/log/encoded";
import { sessionName, sessionPrefix } from "../../src/log/layout";
import { parseLog, renderLog, sealOf } from "../../src/log/log-file";
import { parseManifest } from "../../src/log/manifest";
import { anchorOf, readStoredItems } from "../../src/log/stored-log";

const TS = "2026-01-01T00:00:00.000Z";
const awkward = fc.constantFrom(
  ...["\n", "\r", "\r\n", "\n\n", " ", "\t", ">", "> ", "\r> ", "\u2028", "\0", "```", "$&", "🛒", "**Answer**"],
  `### [d9] ${TS} · Direction`,
  "<!-- handoff-log 1 00 -->",
);
const words = fc.array(fc.oneof(awkward, fc.string({ unit: "grapheme" }))).map((pieces) => pieces.join(""));
const roles = fc.constantFrom(["text"], ["question", "answer"], ["question", "answer", "notes"], ["text", "rejected"]);
const parts = roles.chain((list) => fc.tuple(...list.map((role) => words.map((text) => ({ role, text })))));
const itemOf = (itemParts, index) => ({
  id: `d${index + 1}`,
  type: "user_directive",
  ts: TS,
  gate: true,
  label: "Direction",
  source: index % 2 ? "agent-a1" : "main",
  parts: itemParts,
});
const items = fc.array(parts, { maxLength: 5 }).map((all) => all.map(itemOf));

test("any text reads back exactly, whatever its line ends, blank lines and trailing spaces", () => {
  fc.assert(
    fc.property(items, (written) => {
      const log = renderLog("s", written);
      expect(parseLog(log)).toEqual(written);
      expect(sealOf(log)).toBe("intact");
    }),
  );
});

test("no text starts a line of its own, under any of Markdown's line ends", () => {
  fc.assert(
    fc.property(items, (written) => {
      const lines = renderLog("s", written).split(/\r\n?|\n/);
      expect(lines.filter((line) => line.startsWith("###"))).toHaveLength(written.length);
    }),
  );
});

test("a checkout that turns line ends into CRLF is no edit, and any other change is", () => {
  const written = [itemOf([{ role: "text", text: "one\n\ntwo " }], 0)];
  const log = renderLog("s", written);
  expect(readStoredItems(log.replaceAll("\n", "\r\n"), undefined)).toMatchObject({ items: written, edited: false });
  for (const edited of [log.replace("two", "three"), `${log}\nA remark.\n`, log.replace(/<!--.*\n/, "")]) {
    expect(readStoredItems(edited, undefined).edited).toBe(true);
  }
});

test("no text makes the LOG or manifest parser throw", () => {
  const manifest = fc.record({ session: fc.constant("s"), scope: fc.jsonValue(), items: fc.jsonValue() });
  fc.assert(
    fc.property(
      words,
      fc.oneof(
        fc.json(),
        words,
        manifest.map((value) => JSON.stringify(value)),
      ),
      (log, json) => {
        const parsed = parseManifest(json, "/m.json");
        expect(readStoredItems(log, parsed.value).items).toBeInstanceOf(Array);
      },
    ),
  );
});

test("an anchor is the first 64 code points, in lower case with white space folded", () => {
  const anchor = (text) => anchorOf([{ role: "text", text }]);
  expect(anchor("  Keep\n\tPRICES  in cents ")).toBe("keep prices in cents");
  expect(anchor("🛒".repeat(100))).toBe("🛒".repeat(64));
  expect(anchor(`a${" ".repeat(500)}${"b".repeat(100)}`)).toBe(`a ${"b".repeat(62)}`);
});

test.each([
  ["```mermaid\nflowchart LR\n  A --> B\n```", true],
  ["┌───┐\n│ a │\n└───┘", true],
  ["+------+    +-------+\n| Cart | -> | Total |\n+------+    +-------+", true],
  ["```\nclient\n  |\n  v\nserver\n```", true],
  ["| a | b |\n|---|---|\n| 1 | 2 |", false],
  ["`★ Insight ─────────`\nText\n`─────────`", false],
  ["```rust\nfn a() -> u8 {}\nfn b() -> u8 {}\n```", false],
  ["<!-- note -->\nRenamed a -> b\nand c -> d", false],
])("%j is a diagram: %s", (text, expected) => {
  expect(hasDiagram(text)).toBe(expected);
});

test("any session id gives a short, plain file name of its own", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (id) => {
      expect(sessionName(id)).toMatch(/^[a-z0-9][\w-]{0,99}$/i);
      expect(sessionName(sessionName(id))).toBe(sessionName(id));
      expect(sessionName(`${id}/`)).not.toBe(sessionName(id));
    }),
  );
});

test("an inherited id has eight characters of its session, and more where sessions begin alike", () => {
  expect(sessionPrefix("1a2b3c4d-0000", ["1a2b3c4d-0000", "1a2b3c4d", "ffff"])).toBe("1a2b3c4d");
  expect(sessionPrefix("01a2ab60-60ac-78d2", ["01a2ab60-61ff-0000"])).toBe("01a2ab60-60");
  expect(sessionPrefix("session-10", ["session-1"])).toBe("session-10");
  expect(sessionPrefix("session-1", [])).toBe("session-1");
});

test("the index replaces a session's own line and leaves all others", () => {
  const entry = (session, sentence) => ({ date: "2026-01-01", session, module: null, sentence });
  const first = updateIndex("# Mine\r\n\r\nA note.\r\n", entry("a", "about LOG-b.md\n## x"));
  const index = updateIndex(updateIndex(first, entry("b", "old")), entry("b", "new"));
  expect(index.split("\r\n")).toEqual([
    "# Mine",
    "",
    "A note.",
    "- 2026-01-01 · `a` · — · [LOG](LOG-a.md) · about LOG-b.md ## x",
    "- 2026-01-01 · `b` · — · [LOG](LOG-b.md) · new",
    "",
  ]);
});

test("a LOG and a manifest of many batches, larger than the room set aside for them, read back whole", () => {
  const many = Array.from({ length: 250 }, (_, index) =>
    itemOf([{ role: "text", text: "税\r\n".repeat(1000) }], index),
  );
  const rows = many.map(({ id, type, ts, gate, source }) => ({
    id,
    type,
    ts,
    gate,
    source,
    anchor: '},{"id":'.repeat(99),
  }));
  const manifest = parseManifest(
    encodeManifest({ session: "s" }, { rows: encodeRows(rows) }).toString(),
    "/m.json",
  ).value;
  expect(manifest.items).toEqual(rows);
  expect(readStoredItems(renderLog("s", many), manifest)).toMatchObject({ items: many, intact: true });
});
