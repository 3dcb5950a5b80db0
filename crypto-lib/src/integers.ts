import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

/** The length of a non-negative integer in bits; 0 for zero. */
export function bitLength(value: bigint): number {
  const hex = value.toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex[0], 16));
}

export const byteLength = (value: bigint): number => Math.ceil(bitLength(value) / 8);

/** The remainder in [0, modulus), for negative values too. */
export function mod(value: bigint, modulus: bigint): bigint {
  const remainder = value % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

export const sumMod = (values: readonly bigint[], modulus: bigint): bigint =>
  mod(
    values.reduce((sum, value) => sum + value, 0n),
    modulus,
  );

/** Lower-case hex, padded on the left to `bytes` bytes. */
export function toHex(value: bigint, bytes: number): string {
  const hex = value.toString(16);
  if (value < 0n || hex.length > 2 * bytes) throw new RangeError(`A number does not fit into ${bytes} bytes.`);
  return hex.padStart(2 * bytes, "0");
}

/** Big-endian, padded on the left to `length` bytes. */
export const toBytes = (value: bigint, length: number): Uint8Array => hexToBytes(toHex(value, length));

export const fromBytes = (bytes: Uint8Array): bigint => BigInt(`0x0${bytesToHex(bytes)}`);

/** Up to here Chromium divides quickly, and the extra operations cost more than they save. */
const MAX_BITS_WITHOUT_FOLDING = 2048;

/** Reduces products modulo `modulus`. Multiplying is faster than dividing, so a product's top quarter is first folded down by a multiplication. */
export function reducer(modulus: bigint): (product: bigint) => bigint {
  const bits = bitLength(modulus);
  if (bits <= MAX_BITS_WITHOUT_FOLDING) return (product) => product % modulus;
  const cut = 64 * Math.ceil((1.5 * bits) / 64);
  const shift = BigInt(cut);
  const weight = (1n << shift) % modulus;
  return (product) => ((product >> shift) * weight + BigInt.asUintN(cut, product)) % modulus;
}
