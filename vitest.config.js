import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["**/*.test.ts"],
    globalSetup: "test/support/global-set-up.js",
    setupFiles: ["test/support/set-up.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000, interval: 20 } },
    // One more than two cores, since many tests wait for a server.
    maxWorkers: 3,
    // A new process for each file would load and compile the workspaces again. set-up.ts keeps the files apart.
    isolate: false,
    // On Node 20, closing a database collects garbage, after which V8 would otherwise compile much of the code again.
    execArgv: ["--no-flush-bytecode", "--single-threaded-gc"],
    // The workspaces' built files load as Node would load them, workers and addon included.
    server: { deps: { external: [/\/dist\//] } },
  },
});
