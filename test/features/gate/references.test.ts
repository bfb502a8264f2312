import { describe, expect, test } from "vitest";
import { describeCoverage } from "../../../src/features/gate/wording";
import { directions, gate as fullGate, item, prd, step } from "../../support/prds";

/** These tests are about which ids count. Whether a passage says what its items do is tested in `meaning`. */
function gate(text, context = {}) {
  const result = fullGate(text, context);
  return { ...result, findings: result.findings.filter(({ code }) => code !== "citation-weak") };
}
const codes = (text, context) => gate(text, context).findings.map(({ code }) => code);
const unreferenced = (parts, items = directions(4)) => gate(prd(parts), { items }).coverage.unreferenced;
const ALL = ["d1", "d2", "d3", "d4"];
const SENTENCE = "We keep all prices in cents";

describe("citations", () => {
  test.each([
    "[d1][d2][d3][d4]",
    "[d1, d2,d3; d4]",
    "[d1–d4]",
    "[d1-d4]",
    "[d1 - d4]",
    "[d1-4]",
    "`[d1]` `[d2-d4]`",
    "【d1、d2】［d3，d4］",
    "[d1, d2,\nd3, d4]",
    "[d1](ata/LOG.md) [d2..d4]",
    "[d1 and d2] [d3 & d4]",
    "[d1, d2, d3, and d4]",
    "[d1/d2] [d3 or d4]",
    "[d1 to d3 and d4]",
    "[see d1 through d4]",
    "[d1 e d2] [ver d3 até d4]",
    "[d1 a d4]",
    "【见d1和d2】[d3至d4]",
  ])("%s counts", (ids) => {
    expect(codes(prd({ decisions: `${SENTENCE} ${ids}.` }), { items: directions(4) })).toEqual([]);
  });

  test.each([
    ["a comment", `${SENTENCE} <!-- [d1-d4] -->`],
    ["a comment of several paragraphs", `<!--\n\n${SENTENCE} [d1-d4]\n\n-->`],
    ["a comment opened in the middle of a line", `Text <!--\n\n${SENTENCE} [d1-d4]\n\n-->`],
    ["a link definition used as a comment", `\n[//]: # (${SENTENCE} [d1-d4])`],
    ["an attribute", `${SENTENCE} <a title="as decided [d1-d4]"></a>`],
    ["a fence", `\`\`\`\n${SENTENCE} [d1-d4]\n\`\`\``],
    ["a fence in a list", `- Notes\n  ~~~\n  ${SENTENCE} [d1-d4]\n  ~~~`],
    ["Not Yet Filed", `## Not Yet Filed\n${SENTENCE} [d1-d4]`],
    ["a subheading of Not Yet Filed", `## A arquivar (4)\n### Decisions\n${SENTENCE} [d1-d4]`],
    ["a demoted Not Yet Filed", `#### Not yet filed\n${SENTENCE} [d1-d4]`],
    ["a Not Yet Filed demoted into Carried Over", `## Carried Over\n### Not Yet Filed\n${SENTENCE} [d1-d4]`],
    ["another session's ids", `${SENTENCE} [d1@1a2b3c4d][d2-d4@1a2b3c4d]`],
    ["brackets that hold a sentence", `${SENTENCE} [d1 and d2 and so on] [d3 is d4]`],
    ["a bare list", "[d1] [d2] [d3] [d4]"],
    ["a bare list padded with a comment", `[d1-d4] <!-- ${SENTENCE} -->`],
    ["one bare id to a line", "1. [d1]\n2. [d2]\n3. [d3]\n4. [d4]"],
    ["lines of filler", "- [d1] TODO\n- [d2] TBD\n- [d3] xxx\n- [d4] FIXME"],
    ["a range far wider than the LOG", `${SENTENCE.repeat(9)} [d1-d40]`],
    ["a huge range", `${SENTENCE} [d1-d999999999999]`],
  ])("ids in %s do not count", (_, decisions) => {
    expect(unreferenced({ decisions })).toEqual(ALL);
  });

  test.each([
    `<div hidden>${SENTENCE} [d1-d4]</div>`,
    `<div hidden>\n\n<div>Inner</div>\n\n- ${SENTENCE} [d1-d4]\n\n</div>`,
    `- <DIV class="a>b"HIDDEN>\n\n  ${SENTENCE} [d1-d4]`,
    `${SENTENCE} <span hidden>[d1-d4]</span>`,
    `${SENTENCE} <span\nhidden="">[d1-d4]`,
    `> ${SENTENCE} <span\n> hidden>[d1-d4]</span>`,
    `${SENTENCE} <span style="color: red; DISPLAY : none">[d1-d4]</span>`,
    `${SENTENCE} <b style='font-size:0px'>[d1-d4]</b>`,
    `${SENTENCE} <b style="display&#58;none">[d1-d4]</b>`,
    `${SENTENCE} <template>[d1-d4]</template>`,
    `${SENTENCE} <script>[d1-d4]</script>`,
    `<style>\n\n${SENTENCE} [d1-d4]\n</style>`,
    `<dialog>\n\n${SENTENCE} [d1-d4]\n\n</dialog>`,
    `${SENTENCE} <?note [d1-d4] ?>`,
    `${SENTENCE} <![CDATA[ [d1-d4] ]]>`,
    `<h2  id=a title="a > b, ${SENTENCE} [d1-d4]">Prices are in cents</h2>`,
    `![${SENTENCE} [d1-d4]](chart.png)`,
    `${SENTENCE} ![d1-d4](chart.png)`,
    `![${SENTENCE} [d1-d4]][Chart]\n\n[chart]: chart.png`,
    `[${SENTENCE}](a.md "see [d1-d4]")`,
    `[${SENTENCE}](a(1).md#[d1-d4])`,
    `[${SENTENCE}][d1-d4]\n\n[d1-d4]: #`,
    "[d1]: url\n[d2]: https://example.com\n[d3]:\n  <a b>\n[d4]: x 'a title'",
    `[note]: x (${SENTENCE} [d1-d4])`,
    `- [d1-d4]: https://example.com "${SENTENCE}"`,
    `${SENTENCE} <!-- [d1-d4] -->`,
  ])("no reader sees the ids in %j", (decisions) => {
    const text = prd({ decisions });
    const { findings } = gate(text, { items: directions(4) });
    expect(findings).toMatchObject(ALL.map((id) => ({ code: "unreferenced-id", reason: "unseen", ids: [id] })));
    for (const { span } of findings) expect(text.slice(span.start, span.end)).toMatch(/^\[d\d/);
  });

  test.each([
    "<details><summary>Why</summary>\n\nWe use cents [d1]\n\n</details>",
    '<div align="center" aria-hidden="true" style="opacity: 0.8; border-width: 0">We use cents [d1]</div>',
    "<div hidden>Old</div> We use cents [d1]",
    "> <div hidden>\n\nWe use cents [d1]",
    "Use a <dialog> or a <template> and no <script> [d1]",
    "Wrap it in `<div hidden>` or \\<div hidden> [d1], then `</div>`",
    'They asked for "a <div hidden>" [d1]',
    "Keep the <input hidden> [d1]",
    "When a <b and [d1] says c> d, return Promise<void>",
    "It works now![d1]",
    "![Chart](a.png) shows it [d1]",
    '[The rule [d1]](a.md "A title of several words") [d1]',
    "We use cents [d1]\n\n[d1]: ata/LOG.md",
    "We use cents [x1][d1]\n\n[d1]: ata/LOG.md",
    "[d1]: we use cents",
    "[d1]: 价格用分",
    "[d1]: `cents`",
    "- [d1]: Postgres (not MySQL)",
    "As agreed:\n[d1]: cents",
    "## Waived\n[d1]: duplicate",
  ])("a reader sees the id in %j", (decisions) => {
    expect(codes(prd({ decisions }), { items: [item("d1", "Cents"), item("x1", "Fine")] })).toEqual([]);
  });

  test.each([
    "[d1] <b></b>",
    "[d1](ata/LOG.md)",
    "[d1] ![Some words](a.png)",
    '[d1] [](a "words")',
    "[d1] <i hidden>'Yes'</i>",
  ])("markup is no word about an item: %s", (decisions) =>
    expect(unreferenced({ decisions }, directions(1))).toEqual(["d1"]),
  );

  test("a hidden field is an empty one", () => {
    const steps = step().replace("Old coupons still work.", "<span hidden>Filled in</span>");
    expect(gate(prd({ steps })).findings).toMatchObject([{ code: "step-field-missing", fields: ["problem"] }]);
  });

  test.each([
    ['They said "as [d2] says" about it [d1].'],
    ["They asked for it [d1]:\n\n> do as [d2] says"],
    ["The request [d1] was to do as [d2] says, more or less."],
  ])("an id among the user's own words does not count: %s", (decisions) => {
    expect(
      unreferenced({ decisions }, [item("d1", "Please do as [d2] says, more or less"), item("d2", "Other")]),
    ).toEqual(["d2"]);
  });

  test("an id that the user also typed counts where the writer cites it", () => {
    expect(
      unreferenced({ decisions: "Cents [d1], and no floats [d2]." }, [item("d1", "do as [d2] says"), item("d2", "x")]),
    ).toEqual([]);
  });

  test("an id counts before a quote in which the user typed it among the same words", () => {
    const said = "round the totals [d1] round the totals";
    expect(unreferenced({ decisions: `- [d1] “${said}”` }, [item("d1", said)])).toEqual([]);
  });

  test("ids count in the writer's own callouts, headings and tables, and beside a block quote", () => {
    const decisions =
      "> Decided: cents [d1]\n\n### [d2]\nNo floats.\n\n| Id | Why |\n|-|-|\n| [d3] | speed |\n\n> Request 4\n\n— [d4]";
    expect(codes(prd({ decisions }), { items: directions(4) })).toEqual([]);
  });

  test("twelve ids with twelve words count, and thirteen never do", () => {
    const words = "word ".repeat(12);
    expect(codes(prd({ decisions: `${words}[d1-d12]` }), { items: directions(12) })).toEqual([]);
    expect(unreferenced({ decisions: `${words}${words}[d1-d13]` }, directions(13))).toHaveLength(13);
    expect(codes(prd({ decisions: "价格用分[d1-d4]" }), { items: directions(4) })).toEqual([]);
    expect(codes(prd({ decisions: "用分存[d1-d4]" }), { items: directions(4) })).toContain("citation-dump");
  });

  test("an id that the LOG lacks is a warning, once for a range", () => {
    const { findings } = gate(prd({ decisions: `${SENTENCE} [d1-d3] [x7] [d9@1a2b3c4d]` }), { items: directions(1) });
    expect(findings).toMatchObject([{ code: "unknown-id", severity: "warning", ids: ["d2", "d3"] }, { ids: ["x7"] }]);
  });

  test("an unreferenced id is reported on its entry in Not Yet Filed, else where decisions go", () => {
    const text = prd({ more: "## Not Yet Filed\n- [d2] “Request 2”" });
    const places = gate(text, { items: directions(2) }).findings.map(({ ids, span }) => [
      ids[0],
      text.slice(span.start, span.end),
    ]);
    expect(places).toEqual([
      ["d1", "## Discussions and Decisions"],
      ["d2", "[d2]"],
    ]);
  });

  test("a retracted item needs no citation", () => {
    expect(unreferenced({}, [{ ...item("d1", "Oops"), gate: false, retracted: true }])).toEqual([]);
  });

  test("a brief gates only what was picked", () => {
    const brief = "# Handoff Brief\nSession: s1\nPicked: [d2], [d3]\n\n## Goal\nUse cents [d3]";
    expect(gate(brief, { items: directions(4) }).coverage).toMatchObject({ total: 2, unreferenced: ["d2"] });
  });
});

describe("waivers", () => {
  test("waived items are counted apart, with their reasons", () => {
    const more = "## Waived\n- [d2]: duplicate\n- [d3][d4] — small talk";
    const { coverage, findings } = gate(prd({ decisions: "Cents [d1]", more }), { items: directions(4) });
    expect(findings).toEqual([]);
    expect(coverage.waived.map(({ reason }) => reason)).toEqual(["duplicate", "small talk", "small talk"]);
    expect(describeCoverage(coverage)).toBe("1 of 4 referenced, 3 waived");
  });

  test("waivers on lines of one paragraph each have their own reason", () => {
    expect(
      unreferenced({ more: "## Waived\n[d1] small talk\n[d2]\n[d3] a slip,\nsoon corrected\n[d4] repeated" }),
    ).toEqual(["d2"]);
  });

  test.each(["", " —", " {{reason}}", " TBD", " <!-- why -->", " [d2]"])("“%s” is no reason", (reason) => {
    const { findings } = gate(prd({ more: `## Waived\n- [d1]${reason}` }), { items: directions(1) });
    expect(findings).toContainEqual(expect.objectContaining({ code: "unreferenced-id", reason: "no-reason" }));
  });

  test("an id in a reason is neither waived nor cited", () => {
    expect(unreferenced({ more: "## Waived\n- [d1] repeats [d2]" }, directions(2))).toEqual(["d2"]);
  });

  test.each([
    "- [d1][d2][d3][d4] acknowledgements",
    "- [d1 to d4]: thanks",
    "- Acknowledgements: [d1], [d2], [d3] and [d4]",
    "- Acknowledgements\n  - [d1][d2]\n  - [d3-d4]",
    "**Acknowledgements:**\n\n- [d1]\n- [d2]\n- [d3]\n- [d4]",
    "- [d1-d4] 寒暄",
  ])("short statements share a short reason: %j", (waivers) => {
    const { findings, coverage } = gate(prd({ more: `## Waived\n${waivers}` }), { items: directions(4) });
    expect([findings, coverage.waived.length]).toEqual([[], 4]);
  });

  test("one word waives a few requests, and not a dozen", () => {
    const items = directions(12).map(({ id }) => item(id, `${SENTENCE} and round them only when they are shown`));
    expect(unreferenced({ more: "## Waived\n- [d1-d3] superseded" }, items)).toHaveLength(9);
    expect(unreferenced({ more: "## Waived\n- [d1-d12] superseded" }, items)).toHaveLength(12);
  });

  test("one waiver has room for any number of routine messages", () => {
    const items = directions(20).map(({ id }) => item(id, "commit"));
    expect(unreferenced({ more: "## Waived\n- [d1-d20] Routine: “commit”." }, items)).toEqual([]);
  });

  test.each(["Some prose.\n\n- [d1]", "- TBD\n  - [d1]", "- [d9] a slip\n  - [d1]"])(
    "%j gives d1 no reason",
    (waivers) => {
      expect(unreferenced({ more: `## Waived\n${waivers}` }, directions(1))).toEqual(["d1"]);
    },
  );

  test("one waiver cannot cover the whole LOG", () => {
    expect(unreferenced({ more: `## Waived\n- [d1-d20] ${SENTENCE.repeat(9)}` }, directions(20))).toHaveLength(20);
  });
});

describe("quotes", () => {
  const items = [item("d1", "Don't cache the prices, because they change every hour."), item("d2", "价格不要用缓存")];
  const mismatches = (decisions) =>
    codes(prd({ decisions }), { items }).filter((code) => code === "quote-mismatch").length;

  test.each([
    '"don’t  CACHE the prices" [d1]',
    "[d1]: “Don't cache … change every hour”",
    '"cache the [...] they change" ([d1])',
    '"they change every hour" [d2][d1]',
    '[d2] "不要用缓存", [d1] "because they change every hour"',
    '"three wrong words" [d1]',
    '"Not a quote at all" is what the button says [d1]',
    'Decided [d1]. "Some other title here" comes next.',
    '"words of an older session" [d1@1a2b3c4d]',
  ])("%s is accepted", (decisions) => expect(mismatches(decisions)).toBe(0));

  test.each([
    '"always cache the prices" [d1]',
    '[d1] **"always cache the prices"**',
    '[d1]: "they change … cache the prices"',
    "«always cache the prices» `[d1]`",
    "'always cache the prices' [d1]",
    '"always cache the prices" [d1][d99]',
    '"always cache the prices [d1]"',
    "[d2]「一定要用缓存」",
    "- [d1]\n  > always cache the prices",
    "- [d1] “Don't cache the prices”\n  - Answer: “yes we cache them all”",
  ])("%s is an invented quote", (decisions) => expect(mismatches(decisions)).toBe(1));

  describe("of the evidence", () => {
    const session = [
      item("d1", "Why does the nightly import hang?"),
      item("k1", { text: "npm run import", output: "lock wait on table stock_levels" }),
      item("x1", "It stops with Error: connection refused by the pool. The log ends in `waiting for row 12 of batch`."),
      item("x2", "We should drop the stock table. Shall I take the lock first?"),
      item("d2", "yes please"),
    ];
    const isRefused = (decisions) => codes(prd({ decisions }), { items: session }).includes("quote-mismatch");

    test.each([
      'The import hangs on "lock wait on table stock_levels" [d1].',
      "The hang [d1]: “lock wait on table stock_levels”",
      'It stops with "connection refused by the pool" [d1].',
      'The log ends in "waiting for row 12 of batch" [d1].',
      "Agreed to “Shall I take the lock first?” [d2]",
    ])("%s is accepted", (decisions) => expect(isRefused(decisions)).toBe(false));

    test.each([
      'The import hangs on "lock wait on table orders" [d1].',
      'Decided: "we should drop the stock table" [d2].',
      'The user said "connection refused by the pool" [d1].',
      "- [d1] “lock wait on table stock_levels”",
      "Agreed to “Shall I take the lock first?” [d1]",
    ])("%s is refused", (decisions) => expect(isRefused(decisions)).toBe(true));
  });

  describe("are whole words", () => {
    const check = (said, quote) => codes(prd({ decisions: `“${quote}” [d1]` }), { items: [item("d1", said)] });

    test.each([
      ["It is unsafe to cache the prices", "safe to cache the prices"],
      ["It is UNSAFE to cache the prices", "…safe to cache the prices"],
      ["For the prices we cannot cache", "for the prices we can"],
      ["For the prices we can't cache", "For the prices we can"],
      ["Set the limit to 100", "Set the limit to 10"],
      ["Set the limit to 10.5", "Set the limit to 10"],
      ["We allow no ways to cache prices", "we al…ways … cache prices"],
      ["É desnecessário guardar os preços", "necessário guardar os preços"],
      ["Это небезопасно для наших цен", "безопасно для наших цен"],
      ["这里用unsafe模式运行", "safe模式运行"],
    ])("of “%s”, so “%s” is refused", (said, quote) => expect(check(said, quote)).toEqual(["quote-mismatch"]));

    test.each([
      ["Unsafe to cache it? No: safe to cache it", "safe to cache it"],
      ["Please log in to the shop first", "login to the shop"],
      ["Quand l'utilisateur paie le panier entier", "utilisateur paie le panier"],
      ["Do not touch the cart's total", "not touch the cart"],
      ["Then open the file src/cart/total.ts", "open the file src/cart/tot…"],
      ["For the prices we can't cache", "For the prices we can'…"],
      ["我们的价格不要用缓存吧", "价格不要用缓存"],
      ["请用Redis做缓存层", "Redis做缓存"],
      ["価格はキャッシュしないでください", "キャッシュしないで"],
      ["가격을 캐시하지 마세요", "가격을 캐시"],
      ["อย่าแคชราคาสินค้า", "แคชราคา"],
    ])("of “%s”, so “%s” is accepted", (said, quote) => expect(check(said, quote)).toEqual([]));
  });

  test("an item whose text was lost cannot contradict a quote", () => {
    expect(
      codes(prd({ decisions: '"more than the start of it" [d1]' }), {
        items: [{ ...item("d1", "more than"), partial: true }],
      }),
    ).toEqual([]);
  });
});

test("with no LOG, coverage is unknown and no id is at fault", () => {
  const { findings, coverage } = gate(prd({ decisions: '"Any words at all here" [d7]' }));
  expect(findings).toEqual([]);
  expect(describeCoverage(coverage)).toBe("Coverage unknown (no LOG)");
});
