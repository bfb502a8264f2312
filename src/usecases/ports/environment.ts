/** The user's machine, as far as Handoff looks at it. */
export interface Environment {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** Personal batons, caches and working LOGs: `$HANDOFF_HOME`, or the platform's state folder. */
  readonly stateFolder: string;
  readonly tempFolder: string;
  readonly variables: Readonly<Record<string, string | undefined>>;
}
