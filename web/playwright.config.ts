import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/chromium";

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    locale: "en-GB",
    viewport: { width: 1360, height: 860 },
    actionTimeout: 30_000,
    contextOptions: { reducedMotion: "reduce" },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
