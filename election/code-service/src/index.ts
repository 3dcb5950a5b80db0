export { startCodeService, type CodeServiceOptions } from "./service.js";
export { openCodeStore } from "./store.js";
