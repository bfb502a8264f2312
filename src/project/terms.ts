// The names that a project's settings and its handoffs both use.

/** The languages that drafts are written in. Any of them is read, whatever the setting. */
export const LANGUAGES = ["en", "pt", "zh"] as const;

/** In the order in which they are written. */
export const PRD_SECTIONS = [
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
] as const;

export const SECTION_ROLES = [...PRD_SECTIONS, "blockers", "current-state", "resume-prompt"] as const;
