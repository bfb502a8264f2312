import fc from "fast-check";
import { expect, test } from "vitest";
import { completeHandoff } from "../../../src/features/complete/complete";
import { takePart } from "../../../src/features/complete/parts";
import { readModelReply } from "../../../src/features/complete/prompts";
import { describeFinding } from "../../../src/features/gate/wording";
import { asReply, COMPLETED, DRAFT, ITEMS, logItem, SESSION } from "../../support/shop-handoff";

const tokens = async (text) => Math.ceil(text.length / 4);
const ONE_MISSING = COMPLETED.replace("- The old endpoint stays [r1].\n", "");

/** Runs a completion against a model that gives these replies in turn, and then the last one again. */
async function complete(replies, { text = DRAFT, items = ITEMS, maxInputTokens = 100_000, work = {} } = {}) {
  const requests = [];
  const ask = async (message) => {
    const reply = replies[Math.min(requests.push(message), replies.length) - 1];
    return typeof reply === "function" ? reply() : reply;
  };
  const model = { maxInputTokens, countTokens: tokens, ask };
  return { requests, result: await completeHandoff({ model, describeFinding }, { text, context: { items } }, work) };
}

test("a reply that passes the gate takes one request, which holds the draft and what it lacks of the LOG", async () => {
  const { requests, result } = await complete([asReply(COMPLETED)]);
  expect(result).toEqual({ kind: "proposal", text: COMPLETED, findings: [] });
  expect(requests).toHaveLength(1);
  expect(requests[0]).toContain("> 30. Plan line 30");
  expect(requests[0]).toContain(DRAFT);
});

test("findings go back with the items that they are about, for three rounds at most", async () => {
  const { requests, result } = await complete([asReply(ONE_MISSING)]);
  expect(requests).toHaveLength(4);
  expect(requests[1]).toMatch(/> Keep the old endpoint[^]*unreferenced-id/);
  expect(requests[1]).not.toContain("Plan line");
  expect(result.findings.map(({ ids }) => ids)).toEqual([["r1"]]);
});

test("a round that makes things worse or fails leaves the best draft so far", async () => {
  const quota = () => Promise.reject(new Error("quota"));
  const { result } = await complete([asReply(ONE_MISSING), asReply(DRAFT), "Sorry.", quota]);
  expect(result.text).toBe(ONE_MISSING);
});

test("a worksheet that exceeds the model's input goes whole, in parts that each fit", async () => {
  const chatter = Array.from({ length: 200 }, (_, n) => logItem(`d${n + 10}`, `Remark ${n}. ${"word ".repeat(20)}`));
  const items = [...ITEMS, ...chatter, logItem("d999", `${"long".repeat(900)} the very end`)];
  const { requests, result } = await complete([asReply(COMPLETED)], { items, maxInputTokens: 3000 });
  const parts = requests.filter((request) => request.includes("That is part"));
  const sent = parts.map((request) => /<log>\n([^]*)\n<\/log>/.exec(request)[1]).join("");
  expect(parts.length).toBeGreaterThan(4);
  expect(Math.max(...(await Promise.all(requests.map(tokens))))).toBeLessThanOrEqual(3000);
  for (const { parts } of items.slice(ITEMS.length)) expect(sent).toContain(parts[0].text);
  expect(parts.at(-1)).toMatch(/Prices stay in integer cents[^]*It is the last/);
  expect(result.text).toBe(COMPLETED);
});

test("a draft that leaves no room for the LOG is not sent", async () => {
  expect(await complete([], { maxInputTokens: 500 })).toEqual({ requests: [], result: { kind: "too-large" } });
});

test("secrets in the LOG and in the draft are redacted before they are sent", async () => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const options = { text: DRAFT.replace("half done", secret), items: [logItem("d1", `Use ${secret}`)] };
  const { requests } = await complete([asReply(COMPLETED)], options);
  expect(requests.join()).not.toContain(secret);
  expect(requests[0].match(/\[REDACTED:/g)).toHaveLength(2);
});

test("a brief sends only the items that were picked for it", async () => {
  const text = `# Handoff Brief — Audit\nSession: ${SESSION}\nPicked: d2\n\n## Goal\n\nAudit prices [d2].\n`;
  const { requests } = await complete([asReply(text)], { text });
  expect(requests[0].match(/^### \[\w+\]/gm)).toEqual(["### [d2]"]);
});

test("a model cannot untie the handoff from its LOG", async () => {
  const { result } = await complete([asReply(COMPLETED.replace(/^Session: .*\n/m, ""))]);
  expect(result.text).toBe(COMPLETED);
});

test("what people wrote is put back where a model drops or rewords it", async () => {
  const reworded = COMPLETED.replace("Codes are case-insensitive.\n", "").replace(
    "Reject codes past their end date.",
    "Do it.",
  );
  const { result } = await complete([asReply(reworded.replace(/### 2.*/, ""))]);
  for (const words of [
    "Codes are case-insensitive.",
    "**Action:** Reject codes past their end date.",
    "2. Update the changelog",
  ])
    expect(result.text).toContain(words);
});

test("a reply that was cut off, or is no handoff, is never proposed", async () => {
  for (const reply of [asReply(COMPLETED).slice(0, -30), asReply("I cannot help with that."), ""]) {
    expect((await complete([reply])).result).toEqual({ kind: "unusable-reply" });
  }
});

test("cancelling during a later round proposes nothing", async () => {
  const controller = new AbortController();
  const cancel = () => (controller.abort(), asReply(COMPLETED));
  await expect(complete([asReply(ONE_MISSING), cancel], { work: { signal: controller.signal } })).rejects.toThrow(
    /abort/i,
  );
});

test("a reply is read through CRLF, chatter and a code fence", () => {
  expect(readModelReply(asReply("```markdown\n# A\n\nB\n```").replaceAll("\n", "\r\n"))).toBe("# A\n\nB\n");
});

test("a part is a well-formed opening of the LOG that fits", async () => {
  const log = fc.string({
    unit: fc.constantFrom("word ", "\n", "\n### [d1] ", "😀"),
    minLength: 1,
    maxLength: 2000,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(log, fc.integer({ min: 600, max: 3000 }), async (text, limit) => {
      const part = await takePart(text, limit, async (candidate) => candidate.length + 50);
      expect([text.startsWith(part), part.length > 0, part.length + 50 <= limit, part.isWellFormed()]).not.toContain(
        false,
      );
    }),
  );
});
