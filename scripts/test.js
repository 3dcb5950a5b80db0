import { provideChromium } from "./chromium.js";
import { build, install, tool } from "./workshop.js";

install();
build();
await provideChromium();
if (!process.env.OSTRAKON_VECTORS) console.error("OSTRAKON_VECTORS is not set, so tests on outside data are skipped.");
tool("vitest/vitest.mjs", ["run"], { stdio: "inherit" });
tool("@playwright/test/cli.js", ["test"], { stdio: "inherit" });
