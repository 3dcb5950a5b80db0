export { startCodeService } from "./server.js";
export { CodeService } from "./service.js";
export { openCodeStore, SCHEMA as CODE_SCHEMA, slotKeysFolder } from "./store.js";
