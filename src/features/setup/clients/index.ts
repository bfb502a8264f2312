import { claudeCode } from "../../../agents/claude-code/setup";
import { codex } from "../../../agents/codex/setup";
import { copilot } from "../../../agents/copilot/setup";
import { gemini } from "../../../agents/gemini/setup";
import type { Client, ClientId } from "../client";

export const CLIENTS: Readonly<Record<ClientId, Client>> = { "claude-code": claudeCode, codex, gemini, copilot };

export const CLIENT_IDS: readonly ClientId[] = Object.values(CLIENTS).map(({ id }) => id);
