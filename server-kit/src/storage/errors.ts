/** The database cannot be used. The message says why, and holds no password and no stored value. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

/** A fault of the database, and not of the request. One of kind "damaged" lasts until a backup is restored. */
export class Outage extends StorageError {
  readonly kind: "full" | "unavailable" | "damaged";
  /** The status and the code with which a server answers. */
  readonly status: 503 | 507;
  readonly reason: string;

  constructor(kind: Outage["kind"], message: string) {
    super(message);
    this.kind = kind;
    this.status = kind === "full" ? 507 : 503;
    this.reason = `storage-${kind}`;
  }
}

export const codeOf = (error: unknown): string => {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === "string" ? code : "";
};

/** SQLite's primary result codes, which are the low byte of its extended ones. */
export const SQLITE = { BUSY: 5, READONLY: 8, IOERR: 10, CORRUPT: 11, FULL: 13, CANTOPEN: 14, NOTADB: 26 };
/** SQLite reports a quota, or a limit on a file's size, as a failed write. */
const FAILED_WRITES = { IOERR_WRITE: 778, IOERR_SHMSIZE: 4874 };
/** SQLITE_CONSTRAINT_PRIMARYKEY and SQLITE_CONSTRAINT_UNIQUE. */
const DUPLICATE_KEYS: readonly unknown[] = [1555, 2067];

function sqliteResultOf(error: unknown): string | undefined {
  const code = (error as { errcode?: unknown } | undefined)?.errcode;
  if (typeof code !== "number") return undefined;
  const nameIn = (names: object, wanted: number) => Object.entries(names).find(([, value]) => value === wanted)?.[0];
  return nameIn(FAILED_WRITES, code) ?? nameIn(SQLITE, code & 0xff);
}

export const isBusy = (error: unknown): boolean => sqliteResultOf(error) === "BUSY";

/** Whether a write failed, in either database, because another row has its primary key or one of its unique ones. */
export const isDuplicateKey = (error: unknown): boolean =>
  codeOf(error) === "23505" || DUPLICATE_KEYS.includes((error as { errcode?: unknown } | undefined)?.errcode);

/** The outage that an error of either database stands for, if any. */
export function outageOf(error: unknown): Outage | undefined {
  if (error instanceof Outage) return error;
  const result = sqliteResultOf(error);
  if (!result) return undefined;
  const code = `SQLITE_${result}`;
  if (result === "FULL" || result in FAILED_WRITES)
    return new Outage("full", `The database's disk is full, or takes no writes (${code}).`);
  if (result === "CORRUPT") return new Outage("damaged", `The database's file is damaged (${code}). Restore a backup.`);
  if (result === "NOTADB")
    return new Outage("damaged", `The file is not a database, or its header is damaged (${code}).`);
  return new Outage("unavailable", `The database's file is locked, or cannot be used (${code}).`);
}
