import { defineConfig } from "vitest/config";
import repository from "../../vitest.config.mjs";

const suite = repository.test.projects.find(({ test }) => test.name === "vscode");

export default defineConfig({
  ...suite,
  cacheDir: repository.cacheDir,
  test: { ...suite.test, include: ["scripts/screenshot/take.ts"] },
});
