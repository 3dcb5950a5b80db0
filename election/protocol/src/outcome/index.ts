export * from "./explanation.js";
export * from "./outcome.js";
