export * from "./in-words.js";
export * from "./problem.js";
