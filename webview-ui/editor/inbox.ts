import type { HandoffFacts, ToEditorPage } from "../../src/hosts/protocol/editor";
import type { LogItem } from "../../src/log/item";
import { LiveHandoff } from "./document/live-handoff";
import { host } from "./host";
import { sourceExtensions } from "./source/extensions";

type Listener = (message: ToEditorPage) => void;

const listeners = new Set<Listener>();

/** Hears each message once all before it have been dealt with. Returns the function that stops listening. */
export function listenInTurn(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The extension sends the LOG and the other facts, then the text, and from then on changes to any of them. */
export function openInbox(onOpen: (live: LiveHandoff) => void): void {
  let log: { readonly items?: LogItem[] } | undefined;
  let facts: HandoffFacts | undefined;
  let live: LiveHandoff | undefined;

  const receive = async (message: ToEditorPage): Promise<void> => {
    if (message.kind === "log") {
      log = { items: message.gzip && (await unpackItems(message.gzip)) };
    } else if (message.kind === "facts" && log) {
      facts = { ...message.facts, context: { ...message.facts.context, ...log } };
      live?.setFacts(facts);
    } else if (message.kind === "text" && !facts) {
      host.post({ kind: "missed-facts" });
    } else if (message.kind === "text" && facts) {
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(message.utf8);
      live = new LiveHandoff(text, facts, (self) => sourceExtensions(self, message.readOnly));
      onOpen(live);
    } else if (message.kind === "update") {
      live?.receive(message.update);
    }
    for (const listener of listeners) listener(message);
  };

  let turn = Promise.resolve();
  // Asking first lets the text travel while a LOG that came early is unpacked.
  host.post({ kind: "ready" });
  host.listen((message) => {
    turn = turn.then(() => receive(message)).catch(reportError);
  });
}

async function unpackItems(gzip: Uint8Array<ArrayBuffer>): Promise<LogItem[]> {
  const json = new Response(gzip).body?.pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(json).json()) as LogItem[];
}
