import { describe, expect, it } from "vitest";
import { readEnvironment } from "../../src/platform/environment";
import { ancestors, isInside, portableRelative, samePath } from "../../src/platform/paths";

describe("paths under Windows rules", () => {
  it("agree whatever the case, the slashes and the long-path prefix", () => {
    expect(samePath("C:\\Users\\Dev\\Shop", "c:/users/dev/shop/")).toBe(true);
    expect(samePath("\\\\?\\C:\\shop", "c:\\shop")).toBe(true);
    expect(samePath("C:\\shop", "D:\\shop")).toBe(false);
  });

  it("lie inside a folder only at a separator", () => {
    expect(isInside("C:\\shop", "c:\\SHOP\\src\\a.ts")).toBe(true);
    expect(isInside("\\\\server\\share", "\\\\SERVER\\share\\a")).toBe(true);
    expect(isInside("C:\\shop", "C:\\shop-old")).toBe(false);
    expect(isInside("C:\\shop", "C:\\shop\\..\\secrets")).toBe(false);
  });

  it("are written with forward slashes, and have ancestors up to the drive", () => {
    expect(portableRelative("C:\\shop", "C:\\shop\\src\\a.ts")).toBe("src/a.ts");
    expect(ancestors("C:\\a\\b")).toEqual(["C:\\a\\b", "C:\\a", "C:\\"]);
  });
});

describe("paths under POSIX rules", () => {
  it("differ by case, and not by how an accent is composed", () => {
    expect(samePath("/shop", "/Shop")).toBe(false);
    expect(samePath("/ação", "/ação".normalize("NFD"))).toBe(true);
    expect(isInside("/", "/shop")).toBe(true);
  });
});

describe("the state folder", () => {
  it.each([
    ["linux", { HOME: "/home/dev", HANDOFF_HOME: "" }, "/home/dev/.local/state/handoff"],
    ["linux", { HOME: "/home/dev", XDG_STATE_HOME: "/state" }, "/state/handoff"],
    ["darwin", { HOME: "/Users/dev" }, "/Users/dev/Library/Application Support/handoff"],
    ["win32", { USERPROFILE: "C:\\Users\\Dev" }, "C:\\Users\\Dev\\AppData\\Local\\handoff"],
    ["win32", { USERPROFILE: "C:\\Users\\Dev", HANDOFF_HOME: "D:/h" }, "D:\\h"],
  ])("on %s with %j is %s", (platform, variables, folder) =>
    expect(readEnvironment(variables, platform).stateFolder).toBe(folder),
  );
});
