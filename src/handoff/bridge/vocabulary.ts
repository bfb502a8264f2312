import { labelKey } from "../../markdown/words";

/** A checkpoint is written in one of these. Labels of both are read in either. */
export type BridgeLanguage = "en" | "zh";

export const BRIDGE_PARTS = ["session", "decisions", "position", "threads"] as const;
export type BridgePart = (typeof BRIDGE_PARTS)[number];

export type PositionKey = "inProgress" | "next" | "blocked" | "ruledOut";

export const LINE_LIMIT = 80;
export const THREAD_LIMIT = 5;

interface BridgeWords {
  readonly headings: Readonly<Record<BridgePart, string>>;
  /** With their colon. */
  readonly labels: Readonly<Record<PositionKey, string>>;
  readonly none: string;
  readonly reason: string;
  readonly reasonPrompt: string;
  readonly step: (position: number, total: number) => string;
  readonly pointer: (target: string) => string;
  readonly rejected: (target: string, instruction: string) => string;
  readonly testResults: Readonly<Record<"passed" | "failed" | "unknown", string>>;
  readonly undone: (subject: string) => string;
  readonly cutOff: (call: string) => string;
  readonly progress: (files: number, commits: number) => string;
}

const SHARED_HEADINGS = { session: "last_session_id", decisions: "decisions", position: "next_steps" };

export const BRIDGE_WORDS: Readonly<Record<BridgeLanguage, BridgeWords>> = {
  en: {
    headings: { ...SHARED_HEADINGS, threads: "open_threads" },
    labels: { inProgress: "In progress: ", next: "Next: ", blocked: "Blocked: ", ruledOut: "Ruled out: " },
    none: "none",
    reason: "reason: ",
    reasonPrompt: "{{why it is blocked}}",
    step: (position, total) => `, step ${position}/${total}`,
    pointer: (target) => ` — see ${target}`,
    rejected: (target, instruction) => `${target} (rejected: ${instruction})`,
    testResults: { passed: " passed", failed: " failed", unknown: " outcome unknown" },
    undone: (subject) => `Committed and then undone: ${subject}`,
    cutOff: (call) => `Stopped with no result during: ${call}`,
    progress: (files, commits) => `Files edited: ${files}; commits: ${commits}.`,
  },
  zh: {
    headings: { ...SHARED_HEADINGS, threads: "上次 session 末尾留下的悬念（≤5 行）" },
    labels: { inProgress: "进行中：", next: "下一步：", blocked: "阻塞：", ruledOut: "已排除：" },
    none: "无",
    reason: "原因：",
    reasonPrompt: "{{阻塞的原因}}",
    step: (position, total) => `，步骤 ${position}/${total}`,
    pointer: (target) => ` — 详见 ${target}`,
    rejected: (target, instruction) => `${target}（被拒绝：${instruction}）`,
    testResults: { passed: " 通过", failed: " 失败", unknown: " 结果未知" },
    undone: (subject) => `提交后又撤销：${subject}`,
    cutOff: (call) => `中断且无结果：${call}`,
    progress: (files, commits) => `改动 ${files} 个文件，提交 ${commits} 次。`,
  },
};

const PART_HEADINGS: readonly [BridgePart, RegExp][] = [
  ["session", /^last session id$/],
  ["decisions", /^decisions$/],
  ["position", /^next steps$/],
  ["threads", /^open threads$|悬念|懸念/],
];

const POSITION_LABELS: readonly [PositionKey, RegExp][] = [
  ["inProgress", /^(?:in progress|进行中|進行中)$/],
  ["next", /^(?:next|next step|next up|下一步)$/],
  ["blocked", /^(?:blocked|blocker|blockers|阻塞)$/],
  ["ruledOut", /^(?:ruled out|已排除)$/],
];

export function partNamed(heading: string): BridgePart | undefined {
  return PART_HEADINGS.find(([, name]) => name.test(labelKey(heading)))?.[0];
}

export function positionKeyNamed(label: string): PositionKey | undefined {
  return POSITION_LABELS.find(([, name]) => name.test(labelKey(label)))?.[0];
}

/** Whether a value only says that there is nothing. */
export function isNone(value: string): boolean {
  return /^(?:|none|n a|nothing|无|無|暂无)$/.test(labelKey(value.replace(/[()（）]/g, "").replace(/\d/g, "n")));
}
