export * from "./addresses.js";
export * from "./draft-rules.js";
export * from "./format-rules.js";
export * from "./limits.js";
export * from "./manifest.js";
export * from "./page-servers.js";
export * from "./scheme-settings.js";
