import * as z from "zod/mini";

export const BATON_FORMAT_VERSION = 1;

const text = z.string();
const absent = z._default(z.nullable(text), null);
const list = z._default(z.array(text), []);
const time = text.check(z.refine((value) => !Number.isNaN(Date.parse(value)), "not a time"));

/** A baton as it is stored and as tools return it. */
export const batonSchema = z.object({
  /** A UUID and nothing else, as it names a file and is shown to agents unasked. */
  id: z.guid(),
  state: z.enum(["open", "accepted", "expired"]),
  summary: text,
  open_questions: list,
  next_steps: list,
  files_touched: list,
  handoff_path: absent,
  /** Left by a save, so its summary and steps follow the handoff as that is completed. */
  from_save: z._default(z.boolean(), false),
  /** Left for a side task, so only an accept that names it takes it. */
  brief: z._default(z.boolean(), false),
  shared: z._default(z.boolean(), false),
  author: absent,
  /** What the worktrees of a repository have in common: its git folder, or the project root where there is no git. */
  repository: z._default(text, ""),
  project_root: z._default(text, ""),
  /** Where its session was started, which may be a folder above the project. */
  cwd: absent,
  branch: absent,
  module: absent,
  from_session_id: absent,
  from_agent: absent,
  /** The agent left it from inside its session, as opposed to a person in an editor or another terminal. */
  by_agent: z._default(z.boolean(), false),
  created_at: time,
  expires_at: time,
  accepted_at: absent,
  accepted_by_session: absent,
  accepted_via: z._default(z.nullable(z.enum(["hook", "request"])), null),
  expired_reason: z._default(z.nullable(z.enum(["cancelled", "superseded", "lifetime"])), null),
});

export type Baton = Readonly<z.output<typeof batonSchema>>;
export type BatonState = Baton["state"];

/** A baton in JSON output. Prompts written for ai-memory know its id under both names. */
export function batonJson(baton: Baton): Baton & { readonly handoff_id: string } {
  return { handoff_id: baton.id, ...baton };
}
