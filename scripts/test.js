import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";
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

const startRunner = (script, args, stdout) =>
  spawn(process.execPath, [...V8_FLAGS, join(root, "node_modules", script), ...args], {
    cwd: root,
    stdio: ["ignore", stdout, "inherit"],
  });
const statusOf = async (runner) => (await once(runner, "close"))[0] ?? 1;

const vitest = startRunner("vitest/vitest.mjs", ["run"], "inherit");
const playwright = startRunner("@playwright/test/cli.js", ["test"], "pipe");
// The browser tests are the longest chain, so they go first, and Vitest fills the time in which they wait.
setPriority(vitest.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
const [inNode, inBrowsers, report] = await Promise.all([
  statusOf(vitest),
  statusOf(playwright),
  buffer(playwright.stdout),
]);
process.stdout.write(report);
process.exitCode = inNode || inBrowsers;
