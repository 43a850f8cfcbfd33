import { generateContent } from "./model-apis.ts";
import { DUMMY_KEY, FIRST_WORDS, json, type RealClient } from "./real-client.ts";
import { choice, explain, picture } from "./tool-scenarios.ts";
import { onlyReported } from "./turn-scenarios.ts";

export const gemini: RealClient = {
  package: "@google/gemini-cli",
  command: "gemini",
  api: generateContent,
  files: () => ({
    ".gemini/settings.json": json({
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
    }),
  }),
  env: (url) => ({ GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
  args: ["--model", "gemini-2.5-flash", "--prompt-interactive", FIRST_WORDS],
  runs: [
    { flags: [], scenarios: [choice, explain, picture] },
    { flags: ["--turns"], scenarios: [onlyReported] },
  ],
};
