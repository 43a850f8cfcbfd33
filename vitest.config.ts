import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{server,web}/**/*.test.ts"], setupFiles: "scripts/lib/fuzz-seed.ts", testTimeout: 60_000 },
});
