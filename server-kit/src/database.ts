export { BACKUP_KIND, backUp, restore, type Backup } from "./storage/backup.js";
export { isDuplicateKey, Outage, outageOf, StorageError } from "./storage/errors.js";
export { inTransaction, readFormat, type Connection, type Schema } from "./storage/format.js";
export { connect, locationName, openDatabase, type Location } from "./storage/open.js";
export { connectPostgres } from "./storage/postgres/connect.js";
export { createSettings, ensureSetting, readSetting, replaceSetting, type SettingsTable } from "./storage/settings.js";
export { IN_MEMORY } from "./storage/drivers/load.js";
export { emptyWriteAheadLog, lockFile } from "./storage/sqlite.js";
