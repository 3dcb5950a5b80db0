import { concatBytes } from "@noble/hashes/utils.js";
import { range, toBytes } from "@ostrakon/crypto-lib";
import { H } from "../../hashes.js";

/** ElectionGuard's equations 17 and 18. The blocks count from 1, in the place of H's separator, so they end at 255. */
export function shareMask1(key: Uint8Array, from: number, to: number, length: number): Uint8Array {
  const suffix = ["share_enc_keys", Uint8Array.of(0), "share_encrypt", from, to, toBytes(BigInt(8 * length), 2)];
  return concatBytes(...range(Math.ceil(length / 32)).map((block) => H(key, block + 1, suffix)));
}
