import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli";
import { addSample } from "../../support/sample";
import { createScratch, writeTree } from "../../support/scratch";

async function withSample() {
  const scratch = createScratch();
  await addSample(scratch);
  return { scratch, json: async (...args) => (await runCli(scratch, [...args, "--json"])).json() };
}

test("search gives a ref that show prints and rules pins, before anything is saved", async () => {
  const { scratch, json } = await withSample();
  const [found] = (await json("search", "rounding", "--who", "user")).results;
  expect(found).toMatchObject({ ref: "r1@7c1f4b2e", agent: "claude-code", who: "user" });
  expect((await runCli(scratch, ["show", found.ref])).stdout).toContain("the billing team owns it");

  await json("rules", "pin", found.ref);
  expect((await json("rules")).rules).toMatchObject([
    { ref: found.ref, text: expect.stringContaining("packages/money") },
  ]);
  await json("rules", "retire", "billing");
  expect((await json("rules")).rules).toEqual([]);
});

test("why names the statement behind a file, and a forgotten session is no longer found", async () => {
  const { json } = await withSample();
  expect((await json("why", "apps/checkout/test/expiry.test.js")).results).toMatchObject([{ ref: "d4@7c1f4b2e" }]);
  await json("forget", "7c1f4b2e");
  expect((await json("search", "Lisbon")).results).toEqual([]);
});

test.skipIf(process.platform === "win32")(
  "continue names an agent that is missing, and one that fails at once",
  async () => {
    const { scratch, json } = await withSample();
    const bin = join(scratch.folder, "bin");
    const run = () => runCli(scratch, ["continue", "pi"], { variables: { PATH: bin } });
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("there is no pi on the PATH") });

    writeTree(bin, { pi: "#!/bin/sh\nexit 1\n" });
    chmodSync(join(bin, "pi"), 0o755);
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("The handoff is saved") });
    expect((await json("baton", "list")).handoffs).toHaveLength(1);
  },
);
