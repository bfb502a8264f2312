import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { writeTree } from "../../support/scratch";

function openCode({ model }, program) {
  const scripted = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "dummy" },
    models: { one: {} },
  };
  const settings = { model: "scripted/one", provider: { scripted }, autoupdate: false };
  return {
    program,
    files: { ".config/opencode/opencode.json": JSON.stringify(settings) },
    variables: { OPENCODE_DISABLE_MODELS_FETCH: "1" },
  };
}

/** For each client: its program, and the files and variables that point it at the scripted model. */
export const POINTERS = {
  "claude-code": ({ model }) => ({
    program: "claude",
    variables: {
      ANTHROPIC_BASE_URL: model.url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),
  codex: ({ model }) => ({
    program: "codex",
    files: {
      ".codex/config.toml": `model = "gpt-5.5"\nmodel_provider = "scripted"\n\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${model.url}/v1"\nwire_api = "responses"\n`,
    },
  }),
  gemini: ({ model, project }) => ({
    program: "gemini",
    files: {
      ".gemini/settings.json": JSON.stringify({
        model: { name: "gemini-2.5-pro" },
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/trustedFolders.json": JSON.stringify({ [project]: "TRUST_FOLDER" }),
    },
    variables: { GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_API_KEY: "dummy", GEMINI_CLI_NO_RELAUNCH: "true" },
  }),
  copilot: ({ model }) => ({
    program: "copilot",
    variables: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_MODEL: "gpt-4.1",
    },
  }),
  opencode: (machine) => openCode(machine, "opencode"),
  "opencode-2": (machine) => openCode(machine, "opencode-2"),
  pi: ({ model }) => ({
    program: "pi",
    files: {
      ".pi/agent/models.json": JSON.stringify({
        providers: {
          scripted: { baseUrl: `${model.url}/v1`, api: "openai-completions", apiKey: "dummy", models: [{ id: "one" }] },
        },
      }),
      ".pi/agent/settings.json": JSON.stringify({ defaultProvider: "scripted", defaultModel: "one" }),
    },
    variables: { PI_OFFLINE: "1" },
  }),
  qwen: ({ model }) => ({
    program: "qwen",
    files: {
      ".qwen/settings.json": JSON.stringify({
        security: { auth: { selectedType: "openai" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
    },
    variables: { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "one" },
  }),
  cline: ({ model }) => ({
    program: "cline",
    variables: { CLINE_NO_AUTO_UPDATE: "1" },
    logIn: ["auth", "-p", "openai-compatible", "-k", "dummy", "-m", "one", "-b", `${model.url}/v1`],
  }),
};

/** Points a client at the scripted model, and puts it first on the scratch machine's PATH. */
export function useClient(machine, agent) {
  const { program, files = {}, variables, logIn } = POINTERS[agent](machine);
  const path = JSON.parse(process.env.HANDOFF_TEST_CLIENTS ?? "{}")[program];
  if (!path) throw new Error("Run these tests with `npm run test:agents`, which installs the clients.");
  writeTree(machine.home, files);
  Object.assign(machine.variables, variables, { PATH: `${dirname(path)}:${machine.variables.PATH}` });
  if (logIn) execFileSync(path, logIn, { env: machine.variables, cwd: machine.project, timeout: 60_000 });
}
