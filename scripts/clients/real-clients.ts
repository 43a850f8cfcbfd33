import { chatCompletions, generateContent, type ModelApi, responses } from "./model-apis.ts";

const PROMPT = "Ask me which database to use.";
const KEY = "not-a-real-key";

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

export interface RealClient {
  package: string;
  api: ModelApi;
  /** The file under HOME that points the client at the model at `url`, and its text. */
  file: string;
  config(url: string): string;
  env(url: string): Record<string, string>;
  /** Runs the client once, without a terminal. */
  args: string[];
}

export type ClientName = "codex" | "gemini" | "opencode";

export const REAL_CLIENTS: Record<ClientName, RealClient> = {
  codex: {
    package: "@openai/codex",
    api: responses,
    file: ".codex/config.toml",
    config: (url) => `# Runs against a scripted model.
model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
`,
    env: () => ({ SCRIPTED_KEY: KEY }),
    args: ["exec", "--skip-git-repo-check", PROMPT],
  },

  gemini: {
    package: "@google/gemini-cli",
    api: generateContent,
    file: ".gemini/settings.json",
    config: () =>
      json({
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    env: (url) => ({ GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    args: ["--model", "gemini-2.5-flash", "--allowed-mcp-server-names", "popask", "--prompt", PROMPT],
  },

  opencode: {
    package: "opencode-ai",
    api: chatCompletions,
    file: ".config/opencode/opencode.jsonc",
    config: (url) =>
      json({
        autoupdate: false,
        share: "disabled",
        model: "scripted/model",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { model: { tool_call: true } },
          },
        },
      }),
    env: () => ({
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    }),
    args: ["run", PROMPT],
  },
};

export const isClientName = (name: string): name is ClientName => Object.hasOwn(REAL_CLIENTS, name);
