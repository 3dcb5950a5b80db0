export * from "./explanation.js";
export * from "./outcome.js";
export * from "./outcome-in-words.js";
