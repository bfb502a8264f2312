import type { ItemPart } from "../../log/item";
import { PRD_SECTIONS } from "../../project/terms";
import { glossary } from "../glossary";
import type { HandoffHeader, Language, StepField } from "../handoff";

/** The same in every language, as it is what marks a file as a PRD. */
export const PRD_TITLE = "Session Handoff — PRD";

export type PrdSection = (typeof PRD_SECTIONS)[number];

export const SECTION_TITLES: Readonly<Record<Language, Readonly<Record<PrdSection, string>>>> = {
  en: {
    summary: "Summary",
    context: "Context and Purpose",
    "standing-rules": "Standing Rules",
    decisions: "Discussions and Decisions",
    "ruled-out": "Ruled Out",
    done: "What Was Done",
    "in-progress": "In Progress",
    "next-steps": "Next Steps",
    findings: "Findings & Gotchas",
    technical: "Technical Details",
    extra: "Extra Context",
    "carried-over": "Carried Over",
    unfiled: "Not Yet Filed",
    waived: "Waived",
  },
  pt: {
    summary: "Resumo",
    context: "Contexto e Propósito",
    "standing-rules": "Regras Permanentes",
    decisions: "Discussões e Decisões",
    "ruled-out": "Descartado",
    done: "O Que Foi Feito",
    "in-progress": "Em Andamento",
    "next-steps": "Próximos Passos",
    findings: "Findings & Gotchas",
    technical: "Detalhes Técnicos",
    extra: "Contexto Extra",
    "carried-over": "Herdado",
    unfiled: "A Arquivar",
    waived: "Dispensados",
  },
  zh: {
    summary: "摘要",
    context: "背景与目的",
    "standing-rules": "长期规则",
    decisions: "讨论与决定",
    "ruled-out": "已排除",
    done: "已完成的工作",
    "in-progress": "进行中",
    "next-steps": "下一步",
    findings: "发现与注意事项",
    technical: "技术细节",
    extra: "补充背景",
    "carried-over": "沿用内容",
    unfiled: "待归档",
    waived: "已豁免",
  },
};

export const sectionNamed = glossary(SECTION_TITLES, {
  summary: ["Executive Summary", "Session Summary", "TL;DR", "Overview", "Sumário", "Resumo Executivo", "总结", "概要"],
  context: ["Context", "Purpose", "Background", "Contexto", "背景"],
  "standing-rules": ["Rules", "Constraints", "Regras", "规则"],
  decisions: ["Decisions", "Key Decisions", "Decisões", "决定", "决策", "讨论与决策"],
  "ruled-out": ["Dead Ends", "Descartadas", "Taken Back", "Desfeitos", "已撤回"],
  done: ["Done", "Completed", "Work Done", "Feito", "已完成"],
  "in-progress": ["Work in Progress", "Em Progresso"],
  "next-steps": ["Next", "Next Actions", "Próximas Etapas", "后续步骤", "下一步计划"],
  findings: ["Findings", "Gotchas", "Descobertas", "Achados e Armadilhas", "注意事项"],
  extra: ["Additional Context", "Contexto Adicional"],
  unfiled: ["Unfiled", "Not Filed", "To File", "Not Filed Yet", "Não Arquivados", "未归档"],
  waived: ["Waivers", "Waived Items", "Dispensadas", "豁免"],
});

export const FIELD_LABELS: Readonly<Record<Language, Readonly<Record<StepField, string>>>> = {
  en: {
    action: "Action",
    doneWhen: "Done when",
    problem: "Problem",
    likelyFiles: "Likely files",
    openDecision: "Open decision",
  },
  pt: {
    action: "Ação",
    doneWhen: "Critério de pronto",
    problem: "Problema",
    likelyFiles: "Arquivos prováveis",
    openDecision: "Decisão em aberto",
  },
  zh: {
    action: "操作",
    doneWhen: "完成标准",
    problem: "问题",
    likelyFiles: "可能涉及的文件",
    openDecision: "待定决策",
  },
};

export const fieldNamed = glossary(FIELD_LABELS, {
  action: ["What to do", "Ações", "Acção", "O que fazer", "行动", "动作"],
  doneWhen: [
    "Definition of done",
    "Done criteria",
    "Done criterion",
    "Acceptance criteria",
    "Pronto quando",
    "Pronto",
    "Critério de aceite",
    "完成条件",
    "验收标准",
  ],
  problem: ["Why", "Problem it solves", "Problema que resolve", "Por quê"],
  likelyFiles: [
    "Files",
    "Probable files",
    "Files likely touched",
    "Arquivos",
    "Arquivo provável",
    "相关文件",
    "涉及文件",
    "文件",
  ],
  openDecision: [
    "Open question",
    "Pending decision",
    "Decisões em aberto",
    "Decisão aberta",
    "Decisão pendente",
    "待定事项",
    "待决事项",
  ],
});

/** What goes between the braces of a field that someone has yet to fill in. */
export const FIELD_PROMPTS: Readonly<Record<Language, Readonly<Record<StepField, string>>>> = {
  en: {
    action: "what to do",
    doneWhen: "how to tell that it is done",
    problem: "why it is needed",
    likelyFiles: "where to start",
    openDecision: "what is undecided, or none",
  },
  pt: {
    action: "o que fazer",
    doneWhen: "como saber que está pronto",
    problem: "por que é necessário",
    likelyFiles: "por onde começar",
    openDecision: "o que falta decidir, ou nenhuma",
  },
  zh: {
    action: "要做什么",
    doneWhen: "如何判断已完成",
    problem: "为什么需要做",
    likelyFiles: "从哪些文件入手",
    openDecision: "尚未决定的事，没有则写无",
  },
};

/** Ends the title of a step that needs no fields, in every language. */
export const TRIVIAL_MARK = "(trivial)";

/** The words around a quoted item. `cut` follows the id of one that was shortened. */
export const QUOTE_LABELS: Readonly<
  Record<Language, Readonly<Record<ItemPart["role"] | "cut" | "repliesTo", string>>>
> = {
  en: {
    text: "Said",
    question: "Question",
    answer: "Answer",
    notes: "Notes",
    rejected: "Rejected",
    output: "Output",
    repliesTo: "In reply to",
    cut: "(cut; the LOG has all of it)",
  },
  pt: {
    text: "Disse",
    question: "Pergunta",
    answer: "Resposta",
    notes: "Notas",
    rejected: "Rejeitado",
    output: "Saída",
    repliesTo: "Em resposta a",
    cut: "(cortado; o texto inteiro está no LOG)",
  },
  zh: {
    text: "原话",
    question: "提问",
    answer: "回答",
    notes: "备注",
    rejected: "被拒绝",
    output: "输出",
    repliesTo: "回复的是",
    cut: "（已截断，全文见 LOG）",
  },
};

/** Written in English in every language, in this order. */
export const HEADER_LABELS: Readonly<Record<keyof HandoffHeader, string>> = {
  date: "Date",
  project: "Project",
  module: "Module",
  branch: "Branch",
  session: "Session",
  goal: "Goal",
  parent: "Parent",
  picked: "Picked",
  log: "LOG",
};

export const headerKeyNamed = glossary(
  { en: HEADER_LABELS, pt: HEADER_LABELS, zh: HEADER_LABELS },
  {
    date: ["Data", "日期"],
    project: ["Projeto", "项目"],
    module: ["Módulo", "Frente", "模块"],
    branch: ["分支"],
    session: ["Session ID", "Sessão", "会话"],
    goal: ["Objetivo", "目标"],
    log: ["Ata", "日志"],
  },
);
