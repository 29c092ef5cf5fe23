import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["e2e/hadoop/*.hadoop.ts"],
    fileParallelism: false,
    maxConcurrency: 2,
    testTimeout: 300_000,
    hookTimeout: 120_000,
  },
});
