import type { AgentReader } from "./reader";

/** Every agent that Handoff reads. */
export const READERS: readonly AgentReader[] = [];
