import { readdirSync } from "node:fs";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import regexp from "eslint-plugin-regexp";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** Each may import only those before it, so there is no cycle between them. */
const LAYERS = ["platform", "markdown", "secrets", "project", "sessions", "agents", "log", "handoff", "features"];
const AGENT_IDS = readdirSync(new URL("src/agents", import.meta.url)).filter(
  (name) => name !== "setup" && !name.includes("."),
);
const HOSTS = ["extension", "cli", "hooks", "mcp"];

const layers = (...names) => ({
  regex: `^(?:\\.\\./)+(?:src/)?(?:${names.join("|")})/`,
  message: "This layer may not depend on that one: see docs/architecture.md.",
});
const vscode = { regex: "^vscode$", message: "Only src/hosts/extension may use the VS Code API." };
const node = { regex: "^node:", message: "A webview has no Node." };
const agentId = {
  selector: `Literal[value=/^(?:${AGENT_IDS.join("|")})$/]`,
  message: "Only src/agents may name an agent: add what differs to its descriptor.",
};
const toolkit = { regex: "^@vscode/webview-ui-toolkit", message: "The toolkit is archived: use it through controls/." };

const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  globalIgnores(["dist", ".cache", ".vscode-test", "test/fixtures", "media"]),
  js.configs.recommended,
  {
    files: ["{src,webview-ui}/**/*.{ts,tsx}"],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { regexp },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-inferrable-types": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "@typescript-eslint/prefer-nullish-coalescing": ["error", { ignorePrimitives: { string: true } }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // Transcripts and handoffs are untrusted, so no pattern may take more than linear time.
      "regexp/no-super-linear-backtracking": ["error", { report: "potential" }],
      "regexp/no-super-linear-move": ["error", { report: "potential" }],
    },
  },
  { files: ["webview-ui/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  { files: ["{test,bench,scripts}/**/*.{ts,tsx}"], extends: [tseslint.configs.recommended] },
  { files: ["**/*.{mjs,cjs,js}"], languageOptions: { globals: globals.node } },
  { files: ["{test,bench,scripts}/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },

  ...LAYERS.map((layer, index) => forbid(`src/${layer}/**`, layers(...LAYERS.slice(index + 1), "hosts"), vscode)),
  {
    files: ["{src,webview-ui}/**"],
    ignores: ["src/agents/**"],
    rules: { "no-restricted-syntax": ["error", agentId] },
  },
  ...HOSTS.map((host) =>
    forbid(
      `src/hosts/${host}/**`,
      layers(...HOSTS.filter((other) => other !== host)),
      ...(host === "extension" ? [] : [vscode]),
    ),
  ),
  forbid("webview-ui/**", node, vscode, toolkit),
  forbid("webview-ui/controls/**", node, vscode),
);
