import { scanInline } from "../../markdown/inline";
import { oneLine } from "../../platform/text";
import { redact } from "../../secrets/redact";
import { replaceIds } from "../citations";

/** Redacted, with LF for every line break and a visible sign for each control character, which would make a file binary. */
export function printable(text: string): string {
  return redact(text)
    .replace(/\r\n|[\r\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, (control) =>
      control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
    )
    .trim();
}

/** Untrusted text for a title or a line: on one line, with ids, placeholders, HTML and block marks escaped. */
export function inlineText(text: string): string {
  const line = oneLine(printable(text));
  let escaped = "";
  let copied = 0;
  for (const { start, end } of scanInline(line).code) {
    escaped += escapeInline(line.slice(copied, start)) + line.slice(start, end);
    copied = end;
  }
  return replaceIds(escaped + escapeInline(line.slice(copied)), (ids) => `${ids.slice(0, -1)}\\${ids.slice(-1)}`)
    .replace(/^(?:[#>]|[-+*](?=[-+* ]|$)|~~|___|\[(?=[ xX]\]|[^\]]{1,7}\]:))/, "\\$&")
    .replace(/^(\d{1,9})([.)])(?= |$)/, "$1\\$2")
    .replace(/(trivial ?)\)/gi, "$1\\)")
    .replace(/ (#{1,12})$/, " \\$1");
}

function escapeInline(text: string): string {
  return text.replace(/\\(?=[!-/:-@[-`{-~]|$)|`|<(?=[!?/a-z])|(?<=\{)\{|(?<=!)\[/gi, "\\$&");
}
