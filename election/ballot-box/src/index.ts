export { BallotBox } from "./box.js";
export { Clock } from "./clock.js";
export { startBox } from "./server.js";
export { SCHEMA as BOX_SCHEMA } from "./storage/schema.js";
export { openStore, type Store } from "./storage/store.js";
export { checkBackup, checkStore, type BackupLine } from "./storage/integrity.js";
export { checkRecord, restoreRecord, retakeMessages, type CheckedRecord } from "./restore.js";
