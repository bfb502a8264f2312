import { mount } from "../page/mount";
import "./frame/frame.css";
import type { ReactNode } from "react";
import { t } from "@vscode/l10n";
import { flushSync } from "react-dom";
import type { HandoffFacts, LogFacts, ToEditorPage } from "../../src/protocol/editor";
import { Spinner } from "../controls";
import { LiveHandoff } from "./document/live-handoff";
import { App } from "./frame/App";
import { host } from "./host";
import { sourceExtensions } from "./source/extensions";

/** The extension sends the LOG and the other facts, then the text, and from then on changes to any of them. */
function feedHandoff(onOpen: (live: LiveHandoff) => void): (message: ToEditorPage) => void {
  let log: LogFacts | undefined;
  let facts: HandoffFacts | undefined;
  let live: LiveHandoff | undefined;
  return (message) => {
    if (message.kind === "log") {
      log = JSON.parse(new TextDecoder().decode(message.json)) as LogFacts;
    } else if (message.kind === "facts" && log) {
      facts = { ...message.facts, context: { ...message.facts.context, ...log } };
      live?.setFacts(facts);
    } else if (message.kind === "text" && !facts) {
      host.post({ kind: "missed-facts" });
    } else if (message.kind === "text" && facts) {
      live = new LiveHandoff(message.text, facts, (self) => sourceExtensions(self, message.readOnly));
      onOpen(live);
    } else if (message.kind === "update") {
      live?.receive(message.update);
    }
  };
}

function Loading(): ReactNode {
  return <Spinner>{t("Reading the LOG…")}</Spinner>;
}

const root = mount(<Loading />);
// The app has to be listening by the time that the next message arrives.
const feed = feedHandoff((live) => flushSync(() => root.render(<App live={live} />)));
// Asking first lets the text travel while a LOG that came early is read.
host.post({ kind: "ready" });
host.listen(feed);
