import { onPath, provideChromium } from "./chromium.js";
import { build, install, tool } from "./workshop.js";

install();
build();
const isChosen = Boolean(process.env.OSTRAKON_CHROMIUM);
await provideChromium();
// The same engine without Chromium's own interface, which costs most of a second for each test.
if (!isChosen) process.env.OSTRAKON_HEADLESS_SHELL ??= onPath(["chromium-headless-shell"]) ?? "";
if (!process.env.OSTRAKON_VECTORS) console.error("OSTRAKON_VECTORS is not set, so tests on outside data are skipped.");
tool("vitest/vitest.mjs", ["run"], { stdio: "inherit" });
tool("@playwright/test/cli.js", ["test"], { stdio: "inherit" });
