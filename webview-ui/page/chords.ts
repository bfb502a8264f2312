const MAC = navigator.userAgent.includes("Mac");

/** A key as one string, such as `Mod+Shift+z`. `Mod` is Command on macOS and Control elsewhere. */
export function chordOf(event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">): string {
  // Some layouts need Shift for a digit or a slash, so it counts only with letters and named keys.
  const isSymbol = /^[^\p{L}]$/u.test(event.key);
  const held = [
    (MAC ? event.metaKey : event.ctrlKey) && "Mod",
    (MAC ? event.ctrlKey : event.metaKey) && "Other",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...held.filter(Boolean), event.key.length === 1 ? event.key.toLowerCase() : event.key].join("+");
}

/** How a tooltip spells `Mod` and a key. */
export function withMod(key: string): string {
  return MAC ? `⌘${key}` : `Ctrl+${key}`;
}
