import type { AgentId } from "../sessions/session";

/** The agent that is meant where a stored file or a hook command names none. */
export const DEFAULT_AGENT: AgentId = "claude-code";
