import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.ts";

export default defineConfig({
  testDir: "e2e/pages",
  testMatch: "*.spec.ts",
  reporter: "list",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  use: { viewport: { width: 1440, height: 900 }, launchOptions: { executablePath: findBrowser() } },
});
