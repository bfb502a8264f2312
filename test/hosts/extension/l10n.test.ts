import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compare, findFaults, readMessages } from "../../../scripts/l10n.mjs";
import { FIELD_LABELS, SECTION_TITLES } from "../../../src/handoff/prd/vocabulary";
import { REPOSITORY } from "../../support/scratch";

describe("the translations", () => {
  it("cover every message and nothing else; `node scripts/l10n.mjs` lists the faults", () => {
    expect(findFaults()).toEqual([]);
  });

  it.each([
    ["pt-br", "pt"],
    ["zh-cn", "zh"],
  ])("in %s name sections and fields as a draft does", (locale, language) => {
    const bundle = JSON.parse(readFileSync(join(REPOSITORY, "l10n", `bundle.l10n.${locale}.json`), "utf8"));
    for (const names of [SECTION_TITLES, FIELD_LABELS]) {
      const shown = Object.keys(names.en).filter((key) => names.en[key] in bundle);
      expect(shown).not.toEqual([]);
      expect(shown.map((key) => bundle[names.en[key]])).toEqual(shown.map((key) => names[language][key]));
    }
  });
});

describe("the translation check", () => {
  it("reads literals, also in JSX, and reports a message that is computed", () => {
    const source = 'const a = <b title={t("Save {0}", name)} />;\nt(`Open ${name}`);\nother.t("No");';
    expect(readMessages("a.tsx", source)).toEqual({ messages: ["Save {0}"], unreadable: ["a.tsx:2"] });
  });

  it("reports missing and unused entries", () => {
    expect(compare({ a: "One", b: "Two" }, { b: "", c: "Três" })).toEqual(['missing "a"', 'missing "b"', 'unused "c"']);
  });

  it.each([
    ["{0} of {1}", "{0} de {0}"],
    ["[Save](command:handoff.save)", "[Salvar](command:handoff.salvar)"],
    ["Add --force.", "Adicione --forcar."],
    ["$(copy) Copy", "Copiar"],
  ])("reports %s translated as %s", (english, translated) => {
    expect(compare({ a: english }, { a: translated })).toEqual(['differs "a"']);
  });

  it("lets placeholders change places", () => {
    expect(compare({ a: "Cite {0} under {1}" }, { a: "在{1}中引用{0}" })).toEqual([]);
  });
});
