export * from "./mirror.js";
export * from "./observer-error.js";
export * from "./record-folder.js";
export * from "./monitor/build.js";
export * from "./monitor/difference.js";
export * from "./monitor/round.js";
export * from "./monitor/served-pages.js";
export * from "./monitor/visitor.js";
