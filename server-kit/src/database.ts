export { BACKUP_KIND, backUp, restore, type Backup } from "./storage/backup.js";
export { Outage, outageOf, StorageError } from "./storage/errors.js";
export type { Connection, Schema } from "./storage/format.js";
export { locationName, openDatabase, type Location } from "./storage/open.js";
export { connectPostgres } from "./storage/postgres/connect.js";
export { createSettings, ensureSetting, readSetting, replaceSetting, type SettingsTable } from "./storage/settings.js";
export { emptyWriteAheadLog, IN_MEMORY, lockFile } from "./storage/sqlite.js";
