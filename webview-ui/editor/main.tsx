import { mount } from "../page/mount";
import "./frame/frame.css";
import type { ReactNode } from "react";
import { t } from "@vscode/l10n";
import { flushSync } from "react-dom";
import { Spinner } from "../controls";
import { App } from "./frame/App";
import { openInbox } from "./inbox";

function Loading(): ReactNode {
  return <Spinner>{t("Reading the LOG…")}</Spinner>;
}

const root = mount(<Loading />);
// The app has to be listening by the time that the next message has its turn.
openInbox((live) => flushSync(() => root.render(<App live={live} />)));
