import type { Environment } from "../../../platform/environment";

export interface LaunchRequest {
  readonly projectRoot: string;
  /** A file inside the project that holds `briefing`. */
  readonly briefingPath: string;
  readonly briefing: string;
}

/** One way of starting a session. */
export interface LaunchTarget {
  readonly id: string;
  label(): string;
  isInstalled(environment: Environment): boolean | Promise<boolean>;
  /** False when the agent turned out not to be there, or did not take the request. */
  start(request: LaunchRequest, environment: Environment): Promise<boolean>;
}
