import { describe, expect, it } from "vitest";
import { runCli } from "../../support/cli";
import { createScratch } from "../../support/scratch";

describe("the command's language", () => {
  it.each([
    [{ LANG: "pt_BR.UTF-8" }, "Opções:", "Nenhum handoff foi encontrado"],
    [{ LANG: "zh_CN.UTF-8" }, "以 JSON 报告", "未找到交接文档"],
    [{ LANG: "pt_BR.UTF-8", LC_ALL: "C" }, "report as JSON", "No handoff was found"],
    [{ LANG: "de_DE.UTF-8" }, "report as JSON", "No handoff was found"],
  ])("follows %j in help and failures, and leaves codes alone", async (variables, help, failure) => {
    const scratch = createScratch();
    expect((await runCli(scratch, ["--help"], { variables })).stdout).toContain(help);
    const { error } = (await runCli(scratch, ["resume", "--json"], { variables })).json();
    expect(error).toEqual({ code: "no-handoff", message: expect.stringContaining(failure) });
  });
});
