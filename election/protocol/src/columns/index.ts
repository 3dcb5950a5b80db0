export { parseKey, readKey, readNumber, writeFloat, writeKey, writeWhole } from "./columns.js";
export type { FloatColumn, KeyColumn, WholeColumn } from "./columns.js";
export { appendKey, createKeyTable, findKey, type KeyTable } from "./key-table.js";
