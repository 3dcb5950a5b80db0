/** Copies of boards in the browser's storage. Each election has a database, since only deleting one surely frees its room. */
import { openDatabase } from "./database.js";

/** Lines that were appended to a copy at once. */
export interface Batch {
  /** The name of the guardian's notes, whose lock also covers the copy. */
  readonly owner: string;
  /** Each time that a copy is set aside, the next one has a higher number. */
  readonly copy: number;
  /** The position of its first line, and the one after its last. */
  readonly start: number;
  readonly end: number;
  /** The time of its last entry. */
  readonly time: string;
  readonly text: Blob;
}

const STORE = "batches";
const PREFIX = "ostrakon-guardian-boards ";

const databaseOf = (election: string): string => PREFIX + election;

/** Empty in a browser that gives no storage, or no list of it. */
export async function listStoredElections(): Promise<string[]> {
  try {
    const databases = await indexedDB.databases();
    return databases.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** Gives the result of the request that `use` returns, once the transaction is on disk. */
async function transact<T>(
  election: string,
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const database = await openDatabase(databaseOf(election), STORE);
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(STORE));
    transaction.oncomplete = () => {
      resolve(request.result);
    };
    transaction.onabort = reject;
  }).finally(() => {
    database.close();
  });
}

/** Sorted by owner, copy and position. Their texts stay on disk until they are read. */
export const loadBatches = (election: string): Promise<Batch[]> =>
  transact(election, "readonly", (store) => store.getAll() as IDBRequest<Batch[]>);

/** Stores all or none. A batch is never replaced, so two tabs cannot mix their copies. */
export const storeBatches = (election: string, batches: readonly Batch[]): Promise<number> =>
  transact(election, "readwrite", (store) => {
    for (const batch of batches) store.add(batch, [batch.owner, batch.copy, batch.start]);
    return store.count();
  });

export const deleteBatches = (election: string): Promise<unknown> =>
  new Promise((resolve, reject) => {
    Object.assign(indexedDB.deleteDatabase(databaseOf(election)), { onsuccess: resolve, onerror: reject });
  });
