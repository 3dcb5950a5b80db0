/** Code sheets, code tables, and the messages of the code service. */
export { layoutOf } from "./schemes/mixed/layout.js";
export { codeServiceOf } from "./schemes/return-codes/content.js";
export { approvalHash, codeRequestHash, codeRequestShape, codesShape } from "./schemes/return-codes/messages.js";
export { confirmationShape, depositHash, depositShape, installationShape } from "./schemes/return-codes/messages.js";
export { serviceKeysShape, tablesShape, type Codes, type Deposit } from "./schemes/return-codes/messages.js";
export type { Installation, ServiceKeys, TableEntry } from "./schemes/return-codes/messages.js";
export { confirmationKeyOf, FINALISATION_DIGITS, openFinalisation } from "./schemes/return-codes/sheet.js";
export { returnKeyDigest, returnSecretOf, sealFinalisation, type SheetKeys } from "./schemes/return-codes/sheet.js";
export { buildCodeTable, CODE_DIGITS, lookUpCodes } from "./schemes/return-codes/table.js";
