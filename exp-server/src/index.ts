export { DEFAULT_LIMITS, MAX_MODULUS_BITS } from "./limits.js";
export { startExpServer } from "./server.js";
export { checkServer, type ServerCheck } from "./check.js";
