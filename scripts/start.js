import { build, install } from "./workshop.js";

install();
build();
// In this process, so that Ctrl-C reaches the demo itself.
process.argv.splice(2, 0, "demo");
await import("../api/ostrakon.js");
