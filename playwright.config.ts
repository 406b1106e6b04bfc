import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";
import { AUTHORIZATION } from "./tests/support/token";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 2,
  reporter: "list",
  use: {
    timezoneId: "UTC",
    locale: "en-US",
    launchOptions,
    extraHTTPHeaders: AUTHORIZATION,
  },
});
