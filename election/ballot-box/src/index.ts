export { startBox, type BoxOptions } from "./box.js";
export { openSqlite } from "./storage/store.js";
