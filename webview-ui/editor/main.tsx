import { mount } from "../page/mount";
import "./frame/frame.css";
import { type ReactNode, useEffect, useState } from "react";
import { t } from "@vscode/l10n";
import { flushSync } from "react-dom";
import type { HandoffFacts, ToEditorPage } from "../../src/protocol/editor";
import { Spinner } from "../controls";
import { LiveHandoff } from "./document/live-handoff";
import { App } from "./frame/App";
import { host } from "./host";
import { sourceExtensions } from "./source/extensions";

function Page(): ReactNode {
  const [live, setLive] = useState<LiveHandoff>();
  useEffect(() => {
    const stop = host.listen(feedHandoff(setLive));
    host.post({ kind: "ready" });
    return stop;
  }, []);
  return live ? <App live={live} /> : <Spinner>{t("Reading the LOG…")}</Spinner>;
}

/** The extension sends the facts, then the text, and from then on changes to either. */
function feedHandoff(onOpen: (live: LiveHandoff) => void): (message: ToEditorPage) => void {
  let facts: HandoffFacts = { context: {}, parseOptions: {} };
  let live: LiveHandoff | undefined;
  return (message) => {
    if (message.kind === "facts") {
      facts = JSON.parse(new TextDecoder().decode(message.json)) as HandoffFacts;
      live?.setFacts(facts);
    } else if (message.kind === "text") {
      const opened = new LiveHandoff(message.text, facts, (self) => sourceExtensions(self, message.readOnly));
      live = opened;
      // The app has to be listening by the time that the next message arrives.
      flushSync(() => onOpen(opened));
    } else if (message.kind === "update") {
      live?.receive(message.update);
    }
  };
}

mount(<Page />);
