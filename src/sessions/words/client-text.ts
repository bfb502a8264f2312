// What clients, editors and host apps write in the user's name. A host app can drive any agent, so readers share this.

/** The tags of blocks that are put beside the user's words, or sent in their place. */
const CLIENT_TAGS = [
  // Reminders, preambles and the time.
  /system[-_](?:reminder|instructions?|notification)|current_datetime|(?:[\w-]{1,40}-hook|hook_context|hook_prompt)/,
  /(?:environment|goal|codex_internal|session)_context|user_instructions|recommended_plugins|skill(?:-context)?/,
  // What an editor or a browser shows.
  /ide_\w{1,40}|browser_instruction|(?:app|in-app-browser|page-comment)-context|editorContext|reminderInstructions/,
  // What wakes the agent while the user is away.
  /heartbeat|scheduled[-_]task|(?:task|agent|subagent|bash)[-_]notification|turn_aborted|user_action/,
];
const CLIENT_TAG = new RegExp(`^(?:${CLIENT_TAGS.map(({ source }) => source).join("|")})$`);
const OPENING_TAG = /^<([\w-]{1,60})(?: [^<>\n]{0,300})?>/;
const CLOSING_TAG = /<\/([\w-]{1,60})>$/;
const LONGEST_CLOSING_TAG = 64;

/**
 * Drops a client's blocks from before the user's words, and from lines of their own after them. Tags among the words
 * stay, and so does a block that is not closed. `moreTags` are too common to mean the same in every client.
 */
export function withoutClientText(text: string, moreTags: readonly string[] = []): string {
  const isClients = (tag: string): boolean => CLIENT_TAG.test(tag) || moreTags.includes(tag);
  return withoutTrailing(withoutLeading(text, isClients), isClients);
}

/** Whether nothing in a text is the user's. */
export function isClientText(text: string): boolean {
  return text.trim() !== "" && withoutClientText(text) === "";
}

function withoutLeading(text: string, isClients: (tag: string) => boolean): string {
  for (let rest = text; ;) {
    const tag = OPENING_TAG.exec(rest.trimStart())?.[1];
    const end = tag && isClients(tag) ? rest.indexOf(`</${tag}>`) : -1;
    if (!tag || end < 0) return rest;
    const after = rest.slice(end + tag.length + 3);
    // Only editors go on in the same line. Any other block that starts a sentence was typed.
    if (!tag.startsWith("ide_") && /^ +[^\s<]/.test(after)) return rest;
    rest = after.trimStart();
  }
}

function withoutTrailing(text: string, isClients: (tag: string) => boolean): string {
  for (let rest = text; ;) {
    const tag = CLOSING_TAG.exec(rest.trimEnd().slice(-LONGEST_CLOSING_TAG))?.[1];
    const start = tag && isClients(tag) ? rest.lastIndexOf(`\n<${tag}`) : -1;
    if (start < 0 || OPENING_TAG.exec(rest.slice(start + 1))?.[1] !== tag) return rest;
    // Words between an earlier end of the block and the last one are the user's.
    if (rest.indexOf(`</${tag}>`, start) !== rest.lastIndexOf(`</${tag}>`)) return rest;
    rest = rest.slice(0, start).trimEnd();
  }
}

/** How the prompts begin with which a client starts a run of its own, to name a chat or to suggest a message. */
const HELPER_OPENINGS = [
  /^You are a helpful assistant\. You will be presented with /,
  /^(?:Please )?(?:generate|write|create) an? [\w ,-]{0,40}title\b[\w ,()-]{0,40} (?:for|of) (?:this|the following) (?:coding )?(?:conversation|chat|session|thread)[.:,\n]/i,
  /^You (?:are an? (?:\w{1,20} )?title generator|write concise (?:thread|chat|session) titles|are naming a coding session)\b/,
  /^# Overview\s{1,4}Generate 0 to 3 hyperpersonalized suggestions/,
  /^\[SUGGESTION MODE:/,
  /^Context: This summary will be shown in a list /,
  /^Warmup$/,
];

/** Whether the first prompt of a transcript shows that no person started it. */
export function opensHelperRun(firstPrompt: string | undefined): boolean {
  const start = firstPrompt?.trimStart() ?? "";
  return HELPER_OPENINGS.some((opening) => opening.test(start));
}

const USER_SIDE = /(?:^|[^a-z])(?:user|human|steer)|User|Human|Steer|^prompt(?!_snapshot)|(?:queued|typed)[-_.]/;

/** Whether the name of a record's kind, which a reader does not know, suggests that it holds words of the user. */
export function soundsLikeUser(kind: unknown): kind is string {
  return typeof kind === "string" && USER_SIDE.test(kind);
}
