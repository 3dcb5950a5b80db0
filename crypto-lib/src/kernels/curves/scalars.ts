/** Scalars as 32-bit words, handled with no branch or index that depends on them. */
import type { Curve } from "./curve.js";

/** Room for the longest comb. */
export const WORDS = 10;

/**
 * Rewrites each scalar k for a comb, whose digits are all 1 or -1 and so can only spell odd numbers. It finds an odd
 * k' below 2q that is k modulo q, or k / 2 if `halve`, and gives k' >> 1. With bit L - 1 set as well, that number's
 * bits are the L digits of k', a 0 standing for -1.
 */
export function oddForms({ q }: Curve, scalars: BigUint64Array, halve: boolean): Int32Array {
  const words = new Uint32Array(scalars.buffer, scalars.byteOffset, 2 * scalars.length);
  const order = new Uint32Array(BigUint64Array.of(q, q >> 64n, q >> 128n, q >> 192n).buffer);
  const forms = new Int32Array((words.length / 8) * WORDS);
  const shift = halve ? 2 : 1;
  for (let from = 0, to = 0; from < words.length; from += 8, to += WORDS) {
    // An odd q is its own inverse modulo 4, so k + cq ends in the bits 10, or in 1.
    const c = Math.imul(shift - words[from], order[0]) & (2 * shift - 1);
    let carry = 0;
    for (let i = 0; i < 8; i++) {
      const low = (words[from + i] & 0xffff) + c * (order[i] & 0xffff) + carry;
      const high = (words[from + i] >>> 16) + c * (order[i] >>> 16) + (low >> 16);
      forms[to + i] = (high << 16) | (low & 0xffff);
      carry = high >> 16;
    }
    forms[to + 8] = carry;
    for (let i = 0; i < 9; i++) forms[to + i] = (forms[to + i] >>> shift) | (forms[to + i + 1] << (32 - shift));
  }
  return forms;
}
