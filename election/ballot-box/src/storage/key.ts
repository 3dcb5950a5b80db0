import { hexToBytes } from "@noble/hashes/utils.js";
import { createRandom } from "@ostrakon/prng";
import { newSigningKey, signingKeyFrom, type SigningKey } from "@ostrakon/protocol";
import { Outage } from "@ostrakon/server-kit/database";
import type { Store } from "./store.js";

export const KEY_SETTING = "key";

/** With a damaged key, the box would store entries whose signatures nobody accepts. */
export function parseKey(text: string): SigningKey {
  const secret = /"secret":"([0-9a-f]{64})"/.exec(text)?.[1];
  const key = secret === undefined ? undefined : signingKeyFrom(hexToBytes(secret));
  if (key && text.includes(`"public":"${key.public}"`)) return key;
  throw new Outage(
    "damaged",
    "The key that signs receipts is damaged in the database. Restore any backup of this box into a new folder or database.",
  );
}

/** The key that signs receipts, if the box has ever started on this store. */
export async function readKey(store: Store): Promise<SigningKey | undefined> {
  const text = await store.readSetting(KEY_SETTING);
  return text === undefined ? undefined : parseKey(text);
}

/** The key that signs receipts, which is made if the store has none. */
export const ensureKey = async (store: Store): Promise<SigningKey> =>
  parseKey(await store.setting(KEY_SETTING, JSON.stringify(newSigningKey(createRandom()))));
