/** A guardian's notes in the browser's storage. */
import { GuardianError, type NoteStore } from "@ostrakon/guardian";
import { openDatabase } from "./database.js";

const STORE = "notes";

const inUse = (): Error => new GuardianError({ code: "in-use-in-another-tab", params: {} });
const noStorage = (): Error => new GuardianError({ code: "no-storage", params: {} });

function createNoteStore(database: IDBDatabase, name: string, makeRoom: () => Promise<void>): NoteStore {
  let known: string | undefined;

  /** Gives what was stored, once the transaction is on disk. `text` replaces it only if no other tab has changed it. */
  const swap = (text?: string): Promise<string | undefined> =>
    new Promise((resolve, reject) => {
      const transaction = database.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      const reading = store.get(name) as IDBRequest<string | undefined>;
      reading.onsuccess = () => text !== undefined && reading.result === known && store.put(text, name);
      transaction.oncomplete = () => {
        resolve(reading.result);
      };
      transaction.onabort = () => {
        reject(transaction.error ?? new Error("The transaction was aborted."));
      };
    });

  const swapMakingRoom = (text?: string): Promise<string | undefined> =>
    swap(text)
      .catch(async (error: unknown) => {
        if ((error as Error).name !== "QuotaExceededError") throw error;
        await makeRoom();
        return swap(text);
      })
      .catch(() => {
        throw noStorage();
      });

  return {
    read: async () => (known = await swapMakingRoom()),
    async write(text) {
      // Pages without HTTPS have no locks, and this alone keeps two tabs from answering with one nonce.
      if ((await swapMakingRoom(text)) !== known) throw inUse();
      known = text;
    },
  };
}

/** Runs `use` with the notes of this name, which no other tab can use meanwhile. `makeRoom` is called if storage is full. */
export async function withNoteStore<T>(
  name: string,
  makeRoom: () => Promise<void>,
  use: (notes: NoteStore) => Promise<T>,
): Promise<T> {
  const database = await openDatabase("ostrakon-guardian", STORE).catch(() => {
    throw noStorage();
  });
  const run = (): Promise<T> => use(createNoteStore(database, name, makeRoom));
  try {
    if (!("locks" in navigator)) return await run();
    return await navigator.locks.request(name, { ifAvailable: true }, (lock) =>
      lock ? run() : Promise.reject(inUse()),
    );
  } finally {
    database.close();
  }
}
