import { expect, test } from "vitest";
import { prepareContinuation } from "../../src/features/continue-session";
import { createProject, portsOn, sessionId, startSession } from "../support/saving";

test("Continue asks which session is meant only while another one at work has unsaved words", async () => {
  const scratch = createProject();
  const start = (number, secondsAgo) =>
    startSession(scratch, { id: sessionId(number), began: Date.now() - secondsAgo * 1000 });
  const first = start(1, 120).say("Keep prices in cents").edit("src/cart.js");
  start(2, 60).say("Leave the README alone").edit("src/cart.js");
  const go = () => prepareContinuation(portsOn(scratch), { cwd: scratch.project, mayAsk: true });
  expect(await go()).toMatchObject({ kind: "question", question: { code: "session" } });

  await first.save();
  expect(await go()).toMatchObject({ kind: "ready", briefing: expect.stringContaining("Leave the README alone") });
});
