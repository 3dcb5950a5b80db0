import { defineConfig } from "vitest/config";
import { V8_FLAGS } from "./scripts/v8-flags.js";
import { Sequencer } from "./test/support/sequencer.js";

export default defineConfig({
  test: {
    include: ["**/*.test.ts"],
    globalSetup: "test/support/global-set-up.js",
    setupFiles: ["test/support/set-up.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
    // Each worker compiles the same code again, and `npm test` runs the browser tests beside these.
    maxWorkers: 2,
    sequence: { sequencer: Sequencer },
    // A new process for each file would load and compile the workspaces again. set-up.ts keeps the files apart.
    isolate: false,
    execArgv: V8_FLAGS,
    // The workspaces' built files load as Node would load them, workers and addon included.
    server: { deps: { external: [/\/dist\//] } },
  },
});
