import { utf8ToBytes } from "@noble/hashes/utils.js";
import { sha256 } from "@ostrakon/crypto-lib/sha256";
import { fromBytes } from "@ostrakon/crypto-lib";
import { q } from "./group.js";

/** A bigint is hashed as hex and a number as decimal. A list is hashed first, and its hash stands for it. */
export type Hashed = bigint | number | string | null | undefined | readonly Hashed[];

function textOf(item: Hashed): string {
  if (item === null || item === undefined) return "null";
  if (typeof item === "object") return item.length === 0 ? "null" : textOf(hashAll(item));
  if (typeof item !== "bigint") return String(item);
  const hex = item.toString(16).toUpperCase();
  return hex.length % 2 === 0 ? hex : `0${hex}`;
}

/** H of the items as separate arguments. Spreading a record's list into a call could overflow the stack. */
export const hashAll = (items: readonly Hashed[]): bigint =>
  fromBytes(sha256(utf8ToBytes(`|${items.map((item) => `${textOf(item)}|`).join("")}`))) % q;

/** The hash H of ElectionGuard 1.x. It escapes nothing, so H("a|b") = H("a", "b"): use it for nothing new. */
export const hash = (...items: Hashed[]): bigint => hashAll(items);
