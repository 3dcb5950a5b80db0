/** Between bigints and limbs by way of hex, since shifting a bigint limb by limb takes quadratic time. */
import { toWords } from "../digits.js";
import type { LimbFormat } from "./limbs.js";

const ascii = new TextDecoder();

/** Fills `limbs` with a non-negative `value` that leaves two bits of them free. */
export function writeLimbs({ bits }: LimbFormat, value: bigint, limbs: Float64Array): void {
  const words = toWords(value, bits * limbs.length, Math.ceil((bits * limbs.length) / 32) + 2);
  // Up to 30 bits, from anywhere.
  const field = (position: number, width: number): number => {
    const [word, shift] = [position >>> 5, position & 31];
    return ((words[word] >>> shift) | ((words[word + 1] << 1) << (31 - shift))) & ((1 << width) - 1);
  };
  const lowBits = bits >> 1;
  const [lowRadix, radix] = [2 ** lowBits, 2 ** bits];
  let carry = 0;
  for (let i = 0; i < limbs.length; i++) {
    const limb = field(i * bits, lowBits) + lowRadix * field(i * bits + lowBits, bits - lowBits) + carry;
    carry = Math.floor(limb / radix + 0.5);
    limbs[i] = limb - carry * radix;
  }
}

/** The sum of two numbers in limbs, which must be non-negative and fit into as many limbs. */
export function readSum({ bits }: LimbFormat, limbs: Float64Array, addend: Float64Array): bigint {
  const lowBits = bits >> 1;
  const [lowRadix, radix] = [2 ** lowBits, 2 ** bits];
  const words = new Int32Array(Math.ceil((bits * limbs.length) / 32) + 1);
  const place = (position: number, field: number): void => {
    const [word, shift] = [position >>> 5, position & 31];
    words[word] |= field << shift;
    words[word + 1] |= (field >>> 1) >>> (31 - shift);
  };
  let carry = 0;
  for (let i = 0; i < limbs.length; i++) {
    const sum = limbs[i] + addend[i] + carry;
    carry = Math.floor(sum / radix);
    const limb = sum - carry * radix;
    const high = Math.floor(limb / lowRadix);
    place(i * bits, limb - high * lowRadix);
    place(i * bits + lowBits, high);
  }

  const text = new Uint8Array(2 + 8 * words.length);
  text.set([0x30, 0x78]);
  for (let word = 0, at = text.length - 1; word < words.length; word++) {
    for (let shift = 0; shift < 32; shift += 4) {
      const nibble = (words[word] >>> shift) & 15;
      // From 10 on, the digits are letters, 39 codes further up.
      text[at--] = 0x30 + nibble + (((9 - nibble) >> 31) & 39);
    }
  }
  return BigInt(ascii.decode(text));
}
