/** Code sheets, code tables, and the messages of the code service. */
export { ballotFrameOf } from "./ballot.js";
export { layoutOf } from "./formats/1/schemes/layout.js";
export { primesOf } from "./schemes/mixed/layout.js";
export { codeServiceOf } from "./schemes/return-codes/content.js";
export { approvalHash, codeRequestHash, codeRequestShape, codesShape } from "./schemes/return-codes/messages.js";
export { codeTicketShape, confirmationShape, depositHash, depositShape } from "./schemes/return-codes/messages.js";
export { erasureHash, erasureShape, halfShape, installationHash } from "./schemes/return-codes/messages.js";
export { installationShape, listPartShape, listRequestShape, MAX_PER_PART } from "./schemes/return-codes/messages.js";
export { serviceKeysShape, tablesShape } from "./schemes/return-codes/messages.js";
export type { CodeRequest, Codes, CodeTicket, Deposit, Erasure, Half } from "./schemes/return-codes/messages.js";
export type { Installation, ListPart, ServiceKeys, TableEntry } from "./schemes/return-codes/messages.js";
export { confirmationKeyOf, FINALISATION_DIGITS, openFinalisation } from "./schemes/return-codes/sheet.js";
export { returnKeyDigest, returnSecretOf, SEALED_BYTES, sealFinalisation } from "./schemes/return-codes/sheet.js";
export type { SheetKeys } from "./schemes/return-codes/sheet.js";
export { buildCodeTable, CODE_DIGITS, lookUpCodes } from "./schemes/return-codes/table.js";
export { demandOwnAnnex, verifyAnnex } from "./schemes/return-codes/verify-annex.js";
