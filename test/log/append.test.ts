// Appending to a LOG without parsing it must give what parsing and matching would.
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeManifest, readWrittenFiles } from "../../src/log/encoded";
import { parseManifest } from "../../src/log/manifest";
import { readStoredItems } from "../../src/log/stored-log";
import { appendItems, updateItems } from "../../src/log/update";

const sessionOf = (entries) => ({ id: "s", entries });
const textOf = ({ encoded }) => ({ log: encoded.log.toString(), rows: encoded.rows.toString() });

function filesOf({ encoded }) {
  const manifest = encodeManifest({ format_version: 1, session: "s" }, encoded);
  return {
    manifest,
    written: readWrittenFiles(encoded.log, manifest, "/m.json"),
    stored: readStoredItems(encoded.log.toString(), parseManifest(manifest.toString(), "/m.json").value),
  };
}

const TEXTS = ["ok", "ok\nand more", "税\r\n### [d9] x", "```mermaid\na --> b\n```"];
const entryAt = (number, text = TEXTS[number % TEXTS.length]) => ({
  kind: number % 3 ? "message" : "direction",
  via: "prompt",
  text,
  key: `key ${number}`,
  ts: new Date(number * 1000).toISOString(),
  source: "main",
});
const entriesAt = (...numbers) => numbers.map((number) => entryAt(number));

test("after any series of changes, appending gives the same files as matching, or declines", () => {
  const change = fc.tuple(
    fc.constantFrom("add", "add", "add", "insert", "drop", "retract", "reword", "rekey"),
    fc.nat(9),
  );
  let appends = 0;
  fc.assert(
    fc.property(fc.array(change, { maxLength: 12 }), (changes) => {
      let entries = [];
      let records = [];
      for (const [step, [kind, place]] of changes.entries()) {
        const at = place % (entries.length || 1);
        const changeOne = (fields) => entries.map((entry, index) => (index === at ? { ...entry, ...fields } : entry));
        entries = {
          add: [...entries, entryAt(step)],
          insert: entries.toSpliced(at, 0, entryAt(step)),
          drop: entries.toSpliced(at, 1),
          retract: changeOne({ retracted: true }),
          reword: changeOne({ text: TEXTS[step % TEXTS.length] }),
          rekey: changeOne({ key: `another key ${step}` }),
        }[kind];
        const matched = updateItems(
          sessionOf(entries),
          records.map(({ stored }) => stored),
        );
        const appended = appendItems(
          sessionOf(entries),
          records.map(({ written }) => written),
        );
        if (appended) appends++;
        expect(textOf(appended ?? matched)).toEqual(textOf(matched));
        // Now and then an older record stays, as a published LOG does beside the working copy.
        records = [...(place % 2 ? records.slice(0, 1) : []), filesOf(matched)];
      }
    }),
  );
  expect(appends).toBeGreaterThan(100);
});

test("a LOG whose ids are out of order is still appended to", () => {
  const first = filesOf(updateItems(sessionOf(entriesAt(3, 6)), []));
  const second = filesOf(updateItems(sessionOf(entriesAt(0, 3, 6)), [first.stored]));
  const { items } = appendItems(sessionOf(entriesAt(0, 3, 6, 9)), [second.written]);
  expect(items.map(({ id }) => id)).toEqual(["d3", "d1", "d2", "d4"]);
});

test("a last item that has gained a line is not taken for the same", () => {
  const { written } = filesOf(updateItems(sessionOf([entryAt(0, "ok")]), []));
  expect(appendItems(sessionOf([entryAt(0, "ok\nand more")]), [written])).toBeUndefined();
});

test("a change to any byte of the LOG or of the manifest's items is noticed", () => {
  const numbered = updateItems(sessionOf(entriesAt(0, 1, 2)), []);
  const { log } = numbered.encoded;
  const { manifest } = filesOf(numbered);
  const flipped = (bytes, at) => Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)));
  expect(readWrittenFiles(log, manifest, "/m.json").ids).toEqual(["d1", "x1", "x2"]);
  for (let at = 0; at < log.length; at++)
    expect(readWrittenFiles(flipped(log, at), manifest, "/m.json")).toBeUndefined();
  for (let at = manifest.indexOf('"items":'); at < manifest.length; at++)
    expect(readWrittenFiles(log, flipped(manifest, at), "/m.json")).toBeUndefined();
});
