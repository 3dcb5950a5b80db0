export { BoxClient } from "./box.js";
export { CodeServiceClient } from "./code-service.js";
export { httpTransport } from "./transport.js";
export { UpkeepClient } from "./upkeep.js";
