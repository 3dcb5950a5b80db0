/** A voter's table at the code service: from the hash of each long code to a short code that only the long one opens. */
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { elementBytes, hashTranscript, range } from "@ostrakon/crypto-lib";
import type { Setup } from "../../election.js";
import type { Contest } from "../../manifest/manifest.js";

export const CODE_DIGITS = 4;
const INDEX_BYTES = 16;
/** An index, and a masked short code of two bytes, in hex. */
export const ROW_DIGITS = 2 * (INDEX_BYTES + 2);

/** The voter whose codes these are, and the key that is needed to look a partial code up. */
export interface TableOwner {
  readonly setup: Setup;
  readonly hashKey: string;
  readonly credential: string;
}

/** For each of the voter's contests, a list of something. */
export type ByContest<T> = readonly { readonly contest: Contest; readonly items: readonly T[] }[];

/** The long code covers the contest, so a partial code is not found under another. */
function places(
  { setup, hashKey, credential }: TableOwner,
  partialCodes: ByContest<bigint>,
): { index: string; mask: number }[] {
  return partialCodes.flatMap(({ contest, items }) => {
    const owner = hashTranscript(["ostrakon long code 1", setup.HB, credential, contest.id]);
    const keyed = hmac.create(sha256, hexToBytes(hashKey)).update(owner);
    return items.map((code) => {
      const hash = sha256(keyed.clone().update(elementBytes(setup.group, code)).digest());
      return {
        index: bytesToHex(hash.subarray(0, INDEX_BYTES)),
        mask: 256 * hash[INDEX_BYTES] + hash[INDEX_BYTES + 1],
      };
    });
  });
}

/** Sorted, so that a row's place says nothing of its option. `shortCodes` has one for each partial code. */
export const buildCodeTable = (
  owner: TableOwner,
  partialCodes: ByContest<bigint>,
  shortCodes: readonly string[],
): string =>
  places(owner, partialCodes)
    .map(({ index, mask }, i) => index + (Number(shortCodes[i]) ^ mask).toString(16).padStart(4, "0"))
    .sort()
    .join("");

/**
 * Each slot's short code, or none at all. The proof binds only the slots' product, so a client could show honest codes
 * in some slots and hide the difference in one that is unknown, or that repeats another.
 */
export function lookUpCodes(owner: TableOwner, table: string, slots: ByContest<bigint>): string[] | undefined {
  const rows = range(table.length / ROW_DIGITS).map((i) => table.slice(i * ROW_DIGITS, (i + 1) * ROW_DIGITS));
  const unused = new Map(rows.map((row) => [row.slice(0, 2 * INDEX_BYTES), parseInt(row.slice(2 * INDEX_BYTES), 16)]));
  const codes = places(owner, slots).map(({ index, mask }) => {
    const masked = unused.get(index);
    unused.delete(index);
    return masked === undefined ? undefined : String(masked ^ mask).padStart(CODE_DIGITS, "0");
  });
  return codes.every((code) => code !== undefined) ? codes : undefined;
}
