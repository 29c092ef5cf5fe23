import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,server,shared,e2e}/**/*.test.{ts,tsx}"],
    globalSetup: "e2e/support/build-once.ts",
    setupFiles: "e2e/support/seed.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
