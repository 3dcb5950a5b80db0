import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { rememberPowers, rememberSignatures } from "./test/support/remembering.js";

// Each worker loads this file.
rememberPowers();
rememberSignatures();

export default defineConfig({
  testDir: "test/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./test/support/global-set-up.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  // A second worker loads and compiles everything again, which pays only where a core is spare.
  workers: availableParallelism() > 2 ? 2 : 1,
  // Otherwise Babel goes over every built file of the workspaces.
  build: { external: ["**/dist/**"] },
  forbidOnly: true,
  reporter: "list",
  use: {
    launchOptions: {
      executablePath: process.env.OSTRAKON_HEADLESS_SHELL || process.env.OSTRAKON_CHROMIUM,
      // No page needs a graphics processor, and emulating one costs a process and time.
      args: ["--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"],
    },
  },
});
