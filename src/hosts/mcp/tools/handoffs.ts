import { resolve } from "node:path";
import * as z from "zod/mini";
import { check } from "../../../features/gate/check";
import { checkProject } from "../../../features/list/check-project";
import { chooseSaveOrResume } from "../../../features/meter/save-or-resume";
import { describeChoice } from "../../../features/meter/wording";
import { composeBriefing } from "../../../features/resume/briefing";
import { resume } from "../../../features/resume/resume";
import { takeUpHandoff } from "../../../features/resume/take-up";
import { groupBy } from "../../../platform/collections";
import { HandoffError } from "../../../platform/errors";
import { checkedFileJson, refusedFileJson, resumptionJson } from "../../machine/reports";
import { CURSOR, page, shareOf, sizeOf, trimToFit } from "../reply";
import { defineTool, optional } from "../tool";

export const detectTool = defineTool({
  name: "handoff_detect",
  description: "Say whether this session should now save a handoff or resume one, and why. Changes nothing.",
  input: {},
  readOnly: true,
  async run({ ports, cwd, sessionId, work }) {
    // A session whose first prompt is this request has no transcript to find yet.
    const known = sessionId === undefined ? undefined : await ports.sessions.find(sessionId);
    const choice = await chooseSaveOrResume(ports, { folders: [cwd], sessionId: known?.id }, work);
    return { action: choice.action, reason: choice.reason, message: describeChoice(choice) };
  },
});

export const checkTool = defineTool({
  name: "handoff_check",
  description: "Run the gate on handoffs. Mend each finding of severity error, then check again until it passes.",
  input: { paths: optional(z.array(z.string()), "Handoff files. By default, all of the project's."), cursor: CURSOR },
  readOnly: true,
  async run({ ports, cwd, work, budget }, { paths: named = [], cursor }) {
    const paths = named.map((path) => resolve(cwd, path));
    const { files, refused } =
      paths.length > 0 ? { ...(await check(ports, { paths })), refused: [] } : await checkProject(ports, { cwd }, work);
    if (files.length === 0) throw new HandoffError(refused[0]?.failure ?? { code: "no-handoff", cwd });
    const isClean = files.every(({ findings }) => findings.every(({ severity }) => severity !== "error"));
    const entries = files.flatMap((file) =>
      (file.findings.length > 0 ? file.findings : [undefined]).map((finding) => ({ file, finding })),
    );
    return page(entries, cursor, budget, (shown) => ({
      passes: isClean && refused.length === 0,
      files: [...groupBy(shown, ({ file }) => file)].map(([file, own]) =>
        checkedFileJson({ ...file, findings: own.flatMap(({ finding }) => finding ?? []) }),
      ),
      ...(refused.length > 0 && { refused: refused.map(refusedFileJson) }),
    }));
  },
});

export const resumeTool = defineTool({
  name: "handoff_resume",
  description:
    "Read a handoff and check it against the repository. Returns each next step's status and a briefing to follow, and takes its baton. Starts nothing.",
  input: {
    path: optional(z.string(), "The handoff file. By default, the best candidate."),
    priority: optional(z.string(), "What the user wants done first, where that differs from the handoff."),
  },
  async run({ ports, cwd, sessionId, work, budget }, { path, priority }) {
    const resumption = await resume(ports, { cwd, path, priority }, work);
    await takeUpHandoff(ports, { handoffPath: resumption.path, sessionId });
    // The briefing tells all that the other keys do, so it gets most of the room.
    const facts = trimToFit(resumptionJson({ ...resumption, briefing: "" }), shareOf(budget, 0.2));
    const room = { cap: budget.cap - sizeOf(facts, budget), measure: (text: string) => sizeOf(text, budget) };
    const fits = room.measure(resumption.briefing) <= room.cap;
    return { ...facts, briefing: fits ? resumption.briefing : composeBriefing(resumption, priority, room) };
  },
});
