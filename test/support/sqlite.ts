/** A SQLite file as another program sees it. It is the product's SQLite, since two in one process ignore each other's locks. */
import { loadSqlite } from "../../server-kit/dist/storage/drivers/load.js";

const open = await loadSqlite();

export const openSqlite = (file) => open(file, 5000);

/** Runs one statement, and gives its rows. */
export function inSqlite(file, text, ...parameters) {
  const database = openSqlite(file);
  try {
    if (/^\s*select| returning /i.test(text)) return database.all(text, parameters);
    database.run(text, parameters);
    return [];
  } finally {
    void database.close();
  }
}
