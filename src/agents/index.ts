import type { AgentReader } from "../sessions/jsonl/reader";
import { claudeCodeReader } from "./claude-code/reader";
import { codexReader } from "./codex/reader";
import { copilotReader } from "./copilot/reader";
import { geminiReader } from "./gemini/reader";
import { vscodeChatReader } from "./vscode-chat/reader";

/** Every agent that Handoff reads. */
export const READERS: readonly AgentReader[] = [
  claudeCodeReader,
  codexReader,
  geminiReader,
  copilotReader,
  vscodeChatReader,
];
