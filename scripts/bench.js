import { onPath, provideChromium } from "./chromium.js";
import { build, install, tool } from "./workshop.js";

install();
build();
await provideChromium();
process.env.OSTRAKON_FIREFOX ??= onPath(["firefox", "firefox-esr"]) ?? "";
tool("tsx/dist/cli.mjs", ["bench/runner/main.ts", ...process.argv.slice(2)], { stdio: "inherit" });
