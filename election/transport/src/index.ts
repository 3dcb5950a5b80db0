export * from "./board-copy.js";
export * from "./box-ledger.js";
export * from "./failures.js";
export * from "./ports.js";
export * from "./sent-ballot.js";
