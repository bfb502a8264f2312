import type { Language } from "../../handoff/handoff";
import type { SessionChoice } from "../scope/choose-session";

export interface SaveInput extends SessionChoice {
  /** A module's name or folder, or `.` for a monorepo as a whole. */
  readonly module?: string;
  /** What the next session is for. By default, the words after `/handoff`. */
  readonly goal?: string;
  readonly language?: Language;
  /** Accepts the place that was found for a session that edited nothing, or no module. */
  readonly yes?: boolean;
  /** Archives and replaces whatever is at that place. Implies `yes`. */
  readonly force?: boolean;
  /** Makes a file of another format at that place into the PRD, with all of its text. */
  readonly convert?: boolean;
}
