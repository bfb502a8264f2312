import fc from "fast-check";
import { appendFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Serializer } from "node:v8";
import { describe, expect, test, vi } from "vitest";
import { parseWhole } from "../../src/sessions/jsonl/scanner";
import { claudeRows } from "../support/claude-rows";
import { createScratch } from "../support/scratch";
import { asciiIn, directionsOf, toLines } from "../support/sessions";
import { CAPTURES, copyCapture, openFile, outcomeOf } from "./captures";

// A subclass is spied on, because Vitest sends its own messages with the real class and dies of one that it cannot read.
vi.mock("node:v8", async (importOriginal) => {
  const v8 = await importOriginal();
  return { ...v8, Serializer: class extends v8.Serializer {} };
});

/** Makes a file large enough to be worth a checkpoint. */
const BALLAST = `{"type":"ballast","text":"${"x".repeat(300_000)}"}`;

/** Reads a file, and tells which lines were parsed. */
async function readWatching(file) {
  const parsed = [];
  const outcome = await outcomeOf(
    file.read((lines) => parsed.push(...lines.toString().split("\n")) && parseWhole(lines)),
  );
  return { outcome, parsed };
}

test.each(CAPTURES)("%s %s reads the same in two goes, wherever the first one ends", async (agent, name) => {
  const file = copyCapture(agent, name);
  const [header, ...others] = file.lines;
  const start = Buffer.from(`${header}\n${BALLAST}\n`);
  const rest = Buffer.from(`${others.join("\n")}\n`);
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat(rest.length - 1)), async (cut) => {
      file.write(Buffer.concat([start, rest.subarray(0, cut)]));
      await outcomeOf(file.read());
      appendFileSync(file.path, rest.subarray(cut));
      const { outcome, parsed } = await readWatching(file);
      expect(outcome).toEqual(await file.readAfresh());
      expect(parsed.includes(BALLAST)).toBe(false);
      for (const stored of file.cacheFiles()) rmSync(stored);
    }),
    { numRuns: 15 },
  );
});

/** A transcript of a few megabytes with a prompt in the middle, already read once. */
async function readOnce(middle = "Use floats") {
  const chat = claudeRows();
  const fill = () => Array.from({ length: 20 }, () => chat.call("Read", {}, "x".repeat(100_000)));
  chat.prompt("Start");
  fill();
  const prompt = chat.prompt(middle);
  fill();
  const { folder } = createScratch();
  writeFileSync(join(folder, "session.jsonl"), chat.text());
  const file = openFile(folder, join(folder, "session.jsonl"));
  await file.read();
  return { chat, file, prompt, append: (row) => appendFileSync(file.path, toLines([row])) };
}

test("a second read parses only the new line, and sees a rewind into the old ones", async () => {
  const { chat, file, prompt, append } = await readOnce();
  append(chat.prompt("Use integers", { parentUuid: prompt.parentUuid }));
  const { outcome, parsed } = await readWatching(file);
  expect(parsed).toHaveLength(1);
  expect(directionsOf(outcome)).toEqual(["Start", "Use integers"]);
});

describe("a rewritten transcript is read afresh", () => {
  test.each([
    ["to the same size", "Use cents!", false],
    ["to the same size, and then added to", "Use cents!", true],
    ["longer", "Use whole cents only", false],
    ["shorter", "Cents", false],
  ])("%s", async (_how, words, grows) => {
    const { chat, file, prompt } = await readOnce();
    prompt.message.content = words;
    if (grows) chat.reply("Done");
    file.write(chat.text());
    expect(directionsOf(await file.read())).toEqual(["Start", words]);
  });
});

test("a checkpoint is private and holds no secret, even of a call that waits for its result", async () => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const { chat, file } = await readOnce(`Use ${secret}`);
  chat.add("custom-title", { uuid: undefined, customTitle: `部署 ${secret}` });
  chat.call("Bash", { command: `deploy ${secret}` });
  file.write(`\n${toLines(chat.rows.slice(0, -1))}`);
  await file.read();
  const [stored] = file.cacheFiles();
  expect(asciiIn(stored)).toContain("deploy [REDACTED");
  expect(asciiIn(stored)).not.toContain(secret);
  if (process.platform !== "win32") expect(statSync(stored).mode & 0o077).toBe(0);
});

test("a damaged checkpoint, or a state folder that cannot be written, only costs time", async () => {
  const { file } = await readOnce();
  const [stored] = file.cacheFiles();
  expect(readFileSync(stored, "latin1")).toContain("Use floats");
  writeFileSync(stored, readFileSync(stored, "latin1").replace("Use floats", "Use goats!"), "latin1");
  expect(directionsOf(await file.read())).toEqual(["Start", "Use floats"]);
  rmSync(dirname(stored), { recursive: true });
  writeFileSync(dirname(stored), "in the way");
  expect(directionsOf(await file.read())).toEqual(["Start", "Use floats"]);
});

test("a sound checkpoint that a newer V8 wrote only costs time", async () => {
  const newerHeader = vi.spyOn(Serializer.prototype, "writeHeader").mockImplementation(function () {
    this.writeRawBytes(Buffer.from([0xff, 99]));
  });
  const { file } = await readOnce().finally(() => newerHeader.mockRestore());
  const { outcome, parsed } = await readWatching(file);
  expect(parsed.length).toBeGreaterThan(80);
  expect(directionsOf(outcome)).toEqual(["Start", "Use floats"]);
});

test("checkpoints of long ago are removed when another is written", async () => {
  const { file } = await readOnce();
  const [stored] = file.cacheFiles();
  writeFileSync(`${stored}-old`, "");
  utimesSync(`${stored}-old`, 0, 0);
  rmSync(stored);
  await file.read();
  expect(file.cacheFiles()).toEqual([stored]);
});

test("progress rises to one, and stopping rejects with the signal's reason", async () => {
  const { file } = await readOnce();
  const fractions = [];
  await file.read(undefined, { onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);

  const stop = new AbortController();
  const work = { signal: stop.signal, onProgress: () => stop.abort("cancelled") };
  await expect(file.read(undefined, work)).rejects.toBe("cancelled");
});
