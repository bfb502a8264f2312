import { expect, test } from "vitest";
import { runCli } from "../../support/cli";
import { createScratch } from "../../support/scratch";

test("of 20 processes that race for one baton exactly one gets it", async () => {
  const scratch = createScratch();
  await runCli(scratch, ["baton", "begin", "Shipping is next."]);
  const results = await Promise.all(Array.from({ length: 20 }, () => runCli(scratch, ["baton", "accept", "--json"])));
  expect(results.map((result) => result.json().status).sort()).toEqual(["claimed", ...Array(19).fill("none_pending")]);
});

test("of 20 processes that each leave a baton none loses another's", async () => {
  const scratch = createScratch();
  await Promise.all(Array.from({ length: 20 }, (_, index) => runCli(scratch, ["baton", "begin", `Note ${index}`])));
  expect((await runCli(scratch, ["baton", "list", "--json"])).json().handoffs).toHaveLength(20);
});

test("a baton is begun, listed, cancelled, reopened and accepted", async () => {
  const scratch = createScratch();
  const baton = (...args) => runCli(scratch, ["baton", ...args]);
  const flags = ["--summary", "Tax is \u001b[31mdone.", "--next-step", "Ship", "--next-step", "Test", "--json"];
  const { handoff_id: id } = (await baton("begin", ...flags)).json();

  expect((await baton("list")).stdout).toMatch(new RegExp(`^${id} +open .*Tax is`));
  expect((await baton("cancel", id, "--json")).json()).toEqual({ handoff_id: id, cancelled: true, state: "expired" });
  expect((await baton("list", "--all")).stdout).toContain("cancelled");
  expect((await baton("reopen", id, "--json")).json()).toEqual({ handoff_id: id, reopened: true, state: "open" });
  expect((await baton("accept")).stdout).toBe("Tax is \ufffd[31mdone.\n\nNext steps:\n- Ship\n- Test\n");
  expect((await baton("accept", "--json")).json()).toEqual({ handoff: null, status: "none_pending" });
});

test.each([[["begin"]], [["cancel", "nope"]], [["reopen", "../x"]], [["list", "--limit", "-1"]]])(
  "baton %j is bad input",
  async (args) => {
    const { code, stderr } = await runCli(createScratch(), ["baton", ...args]);
    expect(code).toBe(2);
    expect(stderr).not.toMatch(/^\s+at /m);
  },
);
