/** The numbers of a 1.x record, made without the verifier's code, from which only the constants come. */
import { createHash } from "node:crypto";
import { g, p, q } from "../../../election/observer/src/electionguard-1/group.js";
import { referencePower } from "../reference.js";

export { g, p, q };

export function hex(value) {
  const digits = value.toString(16).toUpperCase();
  return digits.length % 2 === 0 ? digits : `0${digits}`;
}

function textOf(item) {
  if (Array.isArray(item)) return item.length > 0 ? hex(H(...item)) : "null";
  return typeof item === "bigint" ? hex(item) : String(item ?? null);
}

export function H(...items) {
  const digest = createHash("sha256").update(["", ...items.map(textOf), ""].join("|"));
  return BigInt(`0x${digest.digest("hex")}`) % q;
}

export const modQ = (value) => ((value % q) + q) % q;
export const sum = (values) => modQ(values.reduce((a, b) => a + b, 0n));
export const product = (values) => values.reduce((a, b) => (a * b) % p, 1n);
export const divideModQ = (a, b) => modQ(a * referencePower(b, q - 2n, q));

/** A secret that depends on its label alone, so that a cheat in one place leaves the rest of a record as it was. */
export const secret = (...label) => H("secret", ...label);

const table = [];
for (let base = g; table.length < 64;) {
  const row = [1n];
  while (row.length <= 16) row.push((row.at(-1) * base) % p);
  base = row.pop();
  table.push(row);
}
// The files of these tests write much the same record.
const known = (globalThis.powersOfG ??= new Map());

/** g^exponent. The writer knows every element's logarithm, and so needs no other base. */
export function gTo(exponent) {
  const e = modQ(exponent);
  if (!known.has(e)) known.set(e, product(table.map((row, i) => row[Number((e >> BigInt(4 * i)) & 15n)])));
  return known.get(e);
}
