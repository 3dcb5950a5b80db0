import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { onPath, provideChromium } from "./chromium.js";
import { V8_FLAGS } from "./v8-flags.js";
import { build, install, root } from "./workshop.js";

install();
build();
const isChosen = Boolean(process.env.OSTRAKON_CHROMIUM);
await provideChromium();
// The same engine without Chromium's own interface, which costs most of a second for each test.
if (!isChosen) process.env.OSTRAKON_HEADLESS_SHELL ??= onPath(["chromium-headless-shell"]) ?? "";
if (!process.env.OSTRAKON_VECTORS) console.error("OSTRAKON_VECTORS is not set, so tests on outside data are skipped.");
// The tests speak only to loopback, and each of their processes would read all of these certificates.
delete process.env.NODE_EXTRA_CA_CERTS;

/** Resolves to the runner's exit status, and to its output if `stdio` is "pipe". */
async function runTests(script, args, stdio) {
  const runner = spawn(process.execPath, [...V8_FLAGS, join(root, "node_modules", script), ...args], {
    cwd: root,
    stdio: ["ignore", stdio, "inherit"],
  });
  const [[status], output] = await Promise.all([once(runner, "close"), runner.stdout && buffer(runner.stdout)]);
  return { status: status ?? 1, output };
}

// Side by side, each runner fills the time in which the other waits for a server or a browser.
const [inNode, inBrowsers] = await Promise.all([
  runTests("vitest/vitest.mjs", ["run"], "inherit"),
  runTests("@playwright/test/cli.js", ["test"], "pipe"),
]);
process.stdout.write(inBrowsers.output);
process.exitCode = inNode.status || inBrowsers.status;
