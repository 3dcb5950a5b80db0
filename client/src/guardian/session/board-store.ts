/** Copies of boards in the browser's storage. They have a database of their own, so that none of this touches the notes. */
import { openDatabase } from "./database.js";

/** Lines that were appended to a copy at once. */
export interface Batch {
  readonly election: string;
  /** The name of the guardian's notes, whose lock also covers the copy. */
  readonly owner: string;
  /** Each time that a copy is set aside, the next one has a higher number. */
  readonly copy: number;
  /** The position of its first line, and the one after its last. */
  readonly start: number;
  readonly end: number;
  /** Of its last entry. */
  readonly time: string;
  readonly text: Blob;
}

const STORE = "batches";
/** Nothing is signed unless the notes can be written, so a copy must not use up the quota. */
const ROOM_FOR_NOTES = 4 * 2 ** 20;

/** Gives the result of the request that `use` returns, once the transaction is on disk. */
async function transact<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await openDatabase("ostrakon-guardian-boards", STORE);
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

/** By owner, copy and position. Their texts stay on disk until they are read. */
export const loadBatches = (election: string): Promise<Batch[]> =>
  transact("readonly", (store) => store.getAll(IDBKeyRange.bound([election], [election, []])) as IDBRequest<Batch[]>);

/** Stores all or none. A batch is never replaced, so two tabs cannot mix their copies. */
export const storeBatches = (batches: readonly Batch[]): Promise<undefined> =>
  transact("readwrite", (store) => {
    for (const batch of batches) store.add(batch, [batch.election, batch.owner, batch.copy, batch.start]);
    // Browsers do not say truly how much room is left, but they refuse a transaction that needs more.
    store.put(new Blob([new Uint8Array(ROOM_FOR_NOTES)]), "room");
    return store.delete("room");
  });
