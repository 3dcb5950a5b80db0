export * from "./canonical.js";
export * from "./chunks.js";
export * from "./flaws.js";
export * from "./hash-text.js";
export * from "./json-text.js";
export * from "./lines.js";
export * from "./shapes.js";
