export { DEFAULT_LIMITS, type Limits } from "./limits.js";
export { startExpServer, type ExpServer, type ExpServerOptions } from "./server.js";
export { checkServer, type ServerCheck } from "./check.js";
