export { startBox, type BoxOptions } from "./box.js";
export { openSqlite, StorageError } from "./storage/sqlite.js";
