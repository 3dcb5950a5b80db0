import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["**/*.test.ts"],
    setupFiles: ["test/support/set-up.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // The workspaces' built files load as Node would load them, workers and addon included.
    server: { deps: { external: [/\/dist\//] } },
  },
});
