import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentsWith } from "../../src/agents";
import { runCli } from "../support/cli";
import { PRD, startSession } from "../support/saving";
import { REPOSITORY } from "../support/scratch";
import { asReply } from "../support/shop-handoff";
import { useClient } from "./support/clients";
import { completePrd, createMachine, FIRST_DIRECTION } from "./support/machine";

const never = () => new Promise(() => undefined);

describe.each(agentsWith("headless"))("handoff complete with %s", (agent) => {
  async function setUp({ install = true } = {}) {
    const machine = await createMachine();
    useClient(machine, agent);
    if (install) await machine.handoff("install", agent, "--yes");
    const session = startSession(machine).say(FIRST_DIRECTION).edit("src/cart.js");
    await session.save();
    const args = ["complete", "--with", agent, "--yes"];
    const complete = async (script, ...more) => {
      let result;
      const requests = await machine.model.during(
        script,
        async () => (result = await runCli(machine, [...args, ...more])),
      );
      return { ...result, requests };
    };
    return { machine, session, args, complete, draft: machine.read(PRD) };
  }

  test("sends an invented quote back, ends green, and leaves no trace in the project's sessions or batons", async () => {
    const { machine, session, complete, draft } = await setUp();
    const good = completePrd(draft, ["d1"]);
    const forged = good.replace("because floats drift", "as the user said “cents are the only true money”");
    const { code, stderr, requests } = await complete([asReply(forged), asReply(good)]);
    expect(code, stderr).toBe(0);
    expect(requests).toEqual([expect.stringContaining(FIRST_DIRECTION), expect.stringContaining("quote-mismatch")]);
    expect(requests.join()).not.toContain("pending handoff");
    expect(machine.model.lastTools().filter((name) => /shell|bash|exec|write|edit|handoff/i.test(name))).toEqual([]);
    expect(machine.read(PRD)).toBe(good);
    expect((await machine.handoff("sessions")).sessions.map(({ id }) => id)).toEqual([session.id]);
    expect((await machine.handoff("baton", "list")).handoffs).toHaveLength(1);
  });

  test("a time-out and a Cancel leave the draft as it was", async () => {
    const { machine, args, complete, draft } = await setUp({ install: false });
    expect(await complete([never], "--timeout", "8")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("did not answer in time"),
    });

    let child;
    const interrupt = () => (child.kill("SIGINT"), never());
    await machine.model.during([interrupt], async () => {
      child = spawn(process.execPath, [join(REPOSITORY, "dist", "cli.js"), ...args], {
        cwd: machine.project,
        env: machine.variables,
      });
      expect(await once(child, "exit")).toEqual([130, null]);
    });
    expect(machine.read(PRD)).toBe(draft);
  });
});
