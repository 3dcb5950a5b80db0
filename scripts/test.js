// `npm test`, and with --long the files named *.long.test.ts and *.long.spec.ts, which it leaves out.
import { onPath, provideChromium } from "./chromium.js";
import { build, install, tool } from "./workshop.js";

const isLong = process.argv.includes("--long");

install();
build();
const isChosen = Boolean(process.env.OSTRAKON_CHROMIUM);
await provideChromium();
// The same engine without Chromium's own interface, which costs most of a second for each test.
if (!isChosen) process.env.OSTRAKON_HEADLESS_SHELL ??= onPath(["chromium-headless-shell"]) ?? "";
if (!process.env.OSTRAKON_VECTORS) console.error("OSTRAKON_VECTORS is not set, so tests on outside data are skipped.");
const inVitest = isLong ? [".long.test.ts"] : ["--exclude", "**/*.long.test.ts"];
const inPlaywright = [isLong ? "--grep" : "--grep-invert", String.raw`\.long\.spec\.ts`];
tool("vitest/vitest.mjs", ["run", ...inVitest], { stdio: "inherit" });
tool("@playwright/test/cli.js", ["test", ...inPlaywright], { stdio: "inherit" });
if (!isLong) console.error("The long tests have not run. `npm run test-long` runs them.");
