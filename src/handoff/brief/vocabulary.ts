import { glossary } from "../glossary";
import type { Language, SectionRole } from "../handoff";
import { SECTION_TITLES } from "../prd/vocabulary";

/** The same in every language, as it is what marks a file as a brief. The goal may follow, after " — ". */
export const BRIEF_TITLE = "Handoff Brief";

/** In the order in which they are written. `result` is filled in by the side session, for the hand-back. */
export const BRIEF_SECTIONS = [
  "goal",
  "context",
  "decisions",
  "files",
  "artefacts",
  "open",
  "verify",
  "keep-out",
  "skills",
  "unfiled",
  "waived",
  "result",
] as const;
export type BriefSection = (typeof BRIEF_SECTIONS)[number];

export const BRIEF_ROLES: Readonly<Partial<Record<BriefSection, SectionRole>>> = {
  goal: "summary",
  context: "context",
  decisions: "decisions",
  files: "technical",
  artefacts: "extra",
  open: "blockers",
  "keep-out": "standing-rules",
  unfiled: "unfiled",
  waived: "waived",
  result: "done",
};

export const BRIEF_TITLES: Readonly<Record<Language, Readonly<Record<BriefSection, string>>>> = {
  en: {
    goal: "Goal",
    context: "Context",
    decisions: "Decisions",
    files: "Files",
    artefacts: "Existing Artefacts",
    open: "Still Open",
    verify: "How to Verify",
    "keep-out": "Do Not Touch",
    skills: "Suggested Skills",
    unfiled: SECTION_TITLES.en.unfiled,
    waived: SECTION_TITLES.en.waived,
    result: "Result",
  },
  pt: {
    goal: "Objetivo",
    context: "Contexto",
    decisions: "Decisões",
    files: "Arquivos",
    artefacts: "Artefatos Existentes",
    open: "Em Aberto",
    verify: "Como Verificar",
    "keep-out": "Não Mexer",
    skills: "Skills Sugeridas",
    unfiled: SECTION_TITLES.pt.unfiled,
    waived: SECTION_TITLES.pt.waived,
    result: "Resultado",
  },
  zh: {
    goal: "目标",
    context: "背景",
    decisions: "决定",
    files: "文件",
    artefacts: "现有资料",
    open: "待解决",
    verify: "如何验证",
    "keep-out": "不要改动",
    skills: "建议的技能",
    unfiled: SECTION_TITLES.zh.unfiled,
    waived: SECTION_TITLES.zh.waived,
    result: "结果",
  },
};

export const briefSectionNamed = glossary(BRIEF_TITLES, {
  files: ["Paths"],
  artefacts: ["Existing Artifacts", "Pointers"],
  open: ["Open Questions"],
  verify: ["Verification"],
  "keep-out": ["What Not to Touch"],
  result: ["Outcome"],
});
