export * from "./mirror.js";
export * from "./observer-error.js";
export * from "./record-folder.js";
export { readBuild, type Build } from "./monitor/build.js";
export type { Difference } from "./monitor/difference.js";
export * from "./monitor/round.js";
export { comparePages } from "./monitor/served-pages.js";
