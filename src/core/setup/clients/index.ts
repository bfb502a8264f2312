import type { Client, ClientId } from "../client";
import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";

export const CLIENTS: Readonly<Record<ClientId, Client>> = { "claude-code": claudeCode, codex, gemini, copilot };

export const CLIENT_IDS: readonly ClientId[] = Object.values(CLIENTS).map(({ id }) => id);
