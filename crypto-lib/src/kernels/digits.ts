/** A number below 2^bits as 32-bit words, lowest first, with zero words after it up to `words`. */
export function toWords(value: bigint, bits: number, words = Math.ceil(bits / 32)): Uint32Array {
  const used = Math.ceil(bits / 32);
  // The leading 1 gives every value the same length, so the work here does not show a secret's leading zeros.
  const hex = (value | (1n << BigInt(32 * used))).toString(16);
  const result = new Uint32Array(words);
  for (let word = 0, end = hex.length; word < used; word++, end -= 8) {
    let bitsOfWord = 0;
    for (let at = end - 8; at < end; at++) {
      const code = hex.charCodeAt(at);
      bitsOfWord = (bitsOfWord << 4) | ((code & 15) + 9 * (code >> 6));
    }
    result[word] = bitsOfWord;
  }
  return result;
}

/** Reads digits out of an exponent. Positions are public; no branch or address depends on the bits. */
export class Digits {
  readonly #words: Uint32Array;

  /** Positions up to `reach` may be read, and are zero from `bits` on. */
  constructor(exponent: bigint, bits: number, reach = bits + 32) {
    this.#words = toWords(exponent, bits, Math.ceil(reach / 32) + 1);
  }

  /** The number formed by `width` bits that lie `stride` apart, the lowest at `position`. */
  at(position: number, width: number, stride = 1): number {
    let digit = 0;
    for (let i = 0, bit = position; i < width; i++, bit += stride) {
      digit |= ((this.#words[bit >>> 5] >>> (bit & 31)) & 1) << i;
    }
    return digit;
  }
}
