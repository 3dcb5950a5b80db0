export { holdsKey, readNumber, writeFloat, writeKey, writeWhole } from "./columns.js";
export type { FloatColumn, KeyColumn, WholeColumn } from "./columns.js";
export { appendKey, createKeyTable, findKey } from "./key-table.js";
