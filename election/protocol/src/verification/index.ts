export * from "./change-log.js";
export * from "./differences.js";
export * from "./fate.js";
export * from "./ledger.js";
export * from "./receipt.js";
export * from "./receipt-file.js";
export * from "./record-source.js";
