import type { FromResumeView, ToResumeView } from "../../src/hosts/protocol/resume";
import { connectToHost } from "../page/host";

export const host = connectToHost<FromResumeView, ToResumeView>();
