import { describe, expect, it } from "vitest";
import { agreeAroundSecrets } from "../../src/secrets/marker";

describe("agreeAroundSecrets", () => {
  it.each([
    ["set DB_PW=otter42 and go", "set DB_PW=[REDACTED:password] and go"],
    ["a=[REDACTED:password];rest and go", "a=[REDACTED:password] and go"],
    ["a=[REDACTED:secret], b=two and go", "a=one, b=[REDACTED:password] and go"],
    ['e = "[REDACTED:password]" then', 'e = "Must be long" then'],
  ])("takes %j and %j for one text", (one, other) => {
    expect([agreeAroundSecrets(one, other), agreeAroundSecrets(other, one)]).toEqual([true, true]);
  });

  it.each([
    ["set DB_PW=otter42 and go", "drop DB_PW=[REDACTED:password] and go"],
    ["set DB_PW=otter42 and go", "set DB_PW=[REDACTED:password] and stop"],
    ["go on go on", "go on"],
  ])("tells %j from %j", (one, other) => {
    expect([agreeAroundSecrets(one, other), agreeAroundSecrets(other, one)]).toEqual([false, false]);
  });
});
