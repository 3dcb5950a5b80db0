import { fileURLToPath } from "node:url";
import { build, install } from "./workshop.js";

install();
build();
// In this process, so that Ctrl-C reaches the demo itself. The demo's page names the command's path to the reader.
process.argv.splice(1, 1, fileURLToPath(new URL("../api/ostrakon.js", import.meta.url)), "demo");
await import("../api/ostrakon.js");
