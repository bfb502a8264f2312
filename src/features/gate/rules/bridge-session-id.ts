import { fieldEntry, fieldValue, readCheckpoint } from "../../../handoff/bridge/checkpoint";
import type { Rule } from "../rule";

const SESSION_ID = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])-[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u;

export const bridgeSessionId: Rule = {
  formats: ["bridge"],
  check({ markdown }) {
    const checkpoint = readCheckpoint(markdown);
    // With no heading at all, bridge-heading has said it.
    const place =
      fieldEntry(checkpoint, "session_id") ?? checkpoint.sections.find(({ part }) => part === "session")?.heading;
    if (!place || SESSION_ID.test(fieldValue(checkpoint, "session_id") ?? "")) return [];
    return [{ code: "bridge-session-id", span: { start: place.start, end: place.end } }];
  },
};
