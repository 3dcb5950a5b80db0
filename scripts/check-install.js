// Installs the package as its users do, and uses it. The checks are in test/install/.
import { provideChromium } from "./chromium.js";
import { build, install, tool } from "./workshop.js";

if (!process.env.OSTRAKON_OTHER_NODES) {
  console.error(`OSTRAKON_OTHER_NODES names no other release of Node, so only ${process.version} can be checked.`);
}
install();
build();
await provideChromium();
tool("@playwright/test/cli.js", ["test", "--config", "test/install", ...process.argv.slice(2)], { stdio: "inherit" });
