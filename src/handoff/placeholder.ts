/** What a draft has where someone must still write. */
export function placeholder(prompt: string): string {
  return `{{${prompt}}}`;
}

export function isLonePlaceholder(text: string): boolean {
  return /^\{\{[^{}]*\}\}$/.test(text);
}
