import * as z from "zod/mini";
import type { System } from "../platform/environment";
import { HandoffError, orNothing } from "../platform/errors";
import { parseJsonAs } from "../platform/json";
import { settingsPath } from "./paths";
import { LANGUAGES, SECTION_ROLES } from "./terms";

const about = (description: string): z.core.$ZodCheck<unknown> => z.describe(description);
const words = z.array(z.string().check(z.minLength(1)));

function isTimeZone(timeZone: string): boolean {
  return orNothing(() => new Intl.DateTimeFormat("en", { timeZone }), RangeError) !== undefined;
}

const bridge = z.object({
  baseBranch: z.optional(z.string()).check(about("The branch that work merges into. Detected when absent.")),
  timeZone: z
    .optional(z.string().check(z.refine(isTimeZone, "not an IANA time zone")))
    .check(about("IANA time zone of the dates in a checkpoint. The machine's when absent.")),
  issuePattern: z
    ._default(words, ["#{number}", "{KEY}-{number}"])
    .check(about("How issues are named in branches and prompts. {number} stands for digits and {KEY} for capitals.")),
  bannedWords: z._default(words, []).check(about("Words that a checkpoint must not contain.")),
  testCommand: z.optional(z.string()).check(about("Named in last_test when the session ran no test. Never run.")),
  commitMessage: z
    ._default(z.string(), "docs: update handoff ({session_id})")
    .check(about("Message of the offered commit. {session_id}, {issue} and {branch} are filled in.")),
  ruleSyncCommand: z.optional(z.string()).check(about("Mentioned after a save, for syncing rule files. Never run.")),
});

/** `.claude/handoff.json`: what the editor, the command line and hooks must agree on. Unknown keys are ignored. */
export const settingsSchema = z.object({
  language: z
    .optional(z.enum(LANGUAGES))
    .check(about("Language of new drafts. When absent, that of the handoff being replaced, else English.")),
  format: z._default(z.enum(["prd", "bridge"]), "prd").check(about("What Save writes.")),
  ignoreLogs: z
    ._default(z.boolean(), true)
    .check(about("Put a .gitignore in a new .claude/ata folder, as LOGs hold private words.")),
  headingAliases: z
    ._default(z.partialRecord(z.enum(SECTION_ROLES), words), {})
    .check(about("More headings to recognise in free-form handoffs, by role.")),
  warningTokens: z
    ._default(z.int().check(z.positive()), 120_000)
    .check(about("Context size at which a save is suggested.")),
  briefingChars: z
    ._default(z.int().check(z.minimum(0)), 16_000)
    .check(about("The most characters that a briefing may have. 0 is no limit.")),
  batonLifetimeDays: z._default(z.number().check(z.positive()), 7).check(about("How long a baton stays open.")),
  bridge: z.prefault(bridge, {}).check(about("The bridge format.")),
});

export type Settings = z.output<typeof settingsSchema>;

const SETTINGS_LIMIT_BYTES = 2 ** 20;

/** The project's settings, with defaults for all that it leaves out. Throws `broken-config`. */
export async function readSettings({ files }: Pick<System, "files">, root: string): Promise<Settings> {
  const path = settingsPath(root);
  const settings = parseJsonAs(settingsSchema, (await files.readText(path, SETTINGS_LIMIT_BYTES)) ?? "");
  if ("reason" in settings) throw new HandoffError({ code: "broken-config", path, reason: settings.reason });
  return settings.value;
}
