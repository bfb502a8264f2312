// The names that a project's settings and its handoffs both use.

/** The languages that drafts are written in. Any of them is read, whatever the setting. */
export const LANGUAGES = ["en", "pt", "zh"] as const;

export const SECTION_ROLES = [
  "summary",
  "context",
  "standing-rules",
  "decisions",
  "ruled-out",
  "done",
  "in-progress",
  "next-steps",
  "findings",
  "technical",
  "extra",
  "carried-over",
  "unfiled",
  "waived",
  "blockers",
  "current-state",
  "resume-prompt",
] as const;
