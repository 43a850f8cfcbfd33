import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{server,web}/**/*.test.ts"],
    setupFiles: "scripts/lib/fuzz-seed.ts",
    testTimeout: 60_000,
    // The default leaves one core idle, which doubles the time on a machine with two.
    maxWorkers: "100%",
  },
});
