/**
 * Signed limbs of 50 bits, multiplied by fused multiply-adds. Two of them split a product exactly, and a chain of up to
 * four products shares its two sums:
 *
 *     next = fma(a, b, high)            adds the product, rounded to a multiple of 2^50
 *     low += fma(a, b, high - next)     adds what the rounding left over
 *
 * `high` starts at 3 * 2^101 and `low` at 3 * 2^51. A product is at most 2^99 in size, even with a factor doubled for a
 * squaring, and a leftover at most 2^49, so after four both sums still have the exponent that they started with. Each
 * one's bit pattern is therefore a constant plus the wanted value. Columns are sums of those patterns as 64-bit
 * integers, which start at minus the constants that they will receive, and wrap.
 */
import { f64x2, i32, i64x2, v128 } from "./assembler.js";
import { bitsOfDouble, type LimbFormat, type LimbInstructions } from "./limbs.js";

const BITS = 50;
const HIGH = 3 * 2 ** (BITS + 51);
const LOW = 3 * 2 ** 51;
/** Keeps every column positive. x86 has a logical 64-bit vector shift, but no arithmetic one before AVX-512. */
const LIFT = 2n ** 62n;
/** Added to a column and taken from its limb, which makes the shift round to the nearest. */
const HALF = 2 ** (BITS - 1);
const [HIGH_START, BOTH_STARTS, MASK, TWO_52, LIMB_OFFSET] = [0, 1, 2, 3, 4];

const FORMAT: LimbFormat = {
  bits: BITS,
  block: { rows: 4, columns: 4 },
  constants: [
    bitsOfDouble(HIGH),
    bitsOfDouble(HIGH + LOW),
    2n ** BigInt(BITS) - 1n,
    bitsOfDouble(2 ** 52),
    bitsOfDouble(2 ** 52 + HALF),
  ],

  columnStart(column, chains, chainsBelow) {
    const liftCarriedIn = column === 0 ? 0n : LIFT >> BigInt(BITS);
    const patterns = BigInt(chains) * bitsOfDouble(LOW) + BigInt(chainsBelow) * bitsOfDouble(HIGH);
    return LIFT + BigInt(HALF) - liftCarriedIn - patterns;
  },

  instructions(locals, constant) {
    const [highStart, bothStarts, next, carried] = [locals.v128(), locals.v128(), locals.v128(), locals.v128()];
    const split: LimbInstructions["split"] = (column, limb, carry) => [
      // An integer below 2^52, under the exponent of 2^52, is that much above 2^52.
      limb.set(f64x2.sub(v128.or(v128.and(column.get, constant(MASK)), constant(TWO_52)), constant(LIMB_OFFSET))),
      carry.set(i64x2.shiftRight(column.get, i32.constant(BITS))),
    ];
    return {
      prologue: [highStart.set(constant(HIGH_START)), bothStarts.set(constant(BOTH_STARTS))],
      add: i64x2.add,
      chain() {
        const [high, low] = [locals.v128(), locals.v128()];
        return {
          start: (a, b) => [
            high.set(f64x2.relaxedMadd(a, b, highStart.get)),
            low.set(f64x2.relaxedMadd(a, b, f64x2.sub(bothStarts.get, high.get))),
          ],
          extend: (a, b) => [
            next.set(f64x2.relaxedMadd(a, b, high.get)),
            low.set(f64x2.add(low.get, f64x2.relaxedMadd(a, b, f64x2.sub(high.get, next.get)))),
            high.set(next.get),
          ],
          low: low.get,
          high: high.get,
        };
      },
      split,
      normalise: (column, limb) => ({
        start: carried.set(v128.zero),
        step: [column.set(i64x2.add(column.get, carried.get)), split(column, limb, carried)],
      }),
    };
  },
};

/** A column sums about n values of at most 2^51 in size, which stays under the lift for any modulus here. */
export const fmaLimbs = (): LimbFormat => FORMAT;
