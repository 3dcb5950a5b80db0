export * from "./diagnosis.js";
export * from "./differences.js";
export * from "./fate.js";
export * from "./finding.js";
export * from "./ledger.js";
export * from "./receipt.js";
export * from "./receipt-file.js";
export * from "./roll-forgery.js";
