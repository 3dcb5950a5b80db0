/**
 * Limbs of 51 bits, multiplied by fused multiply-adds. Two of them split a product exactly:
 *
 *     high = fma(a, b, 2^103)                        rounds the product to a multiple of 2^51
 *     low  = fma(a, b, (2^103 + 3 * 2^51) - high)    what the rounding left over, plus 3 * 2^51
 *
 * Each result has a fixed exponent, so its bit pattern is a constant plus the wanted half. Columns are therefore sums
 * of 64-bit integers, which start at minus the constants that they will receive, and wrap. A product may reach 2^103,
 * which lets a squaring double one factor.
 */
import { f64x2, i32, i64x2, v128 } from "./assembler.js";
import { bitsOfDouble, type LimbFormat, type LimbInstructions } from "./limbs.js";

const BITS = 51;
const HIGH_PATTERN = bitsOfDouble(2 ** 103);
const LOW_PATTERN = bitsOfDouble(3 * 2 ** BITS);
/** Keeps every column positive. x86 has a logical 64-bit vector shift, but no arithmetic one before AVX-512. */
const LIFT = 2n ** 62n;
const [ROUNDER, REMAINDER, MASK, TWO_52] = [0, 1, 2, 3];

const FORMAT: LimbFormat = {
  bits: BITS,
  signed: false,
  block: { rows: 6, columns: 2 },
  constants: [HIGH_PATTERN, bitsOfDouble(2 ** 103 + 3 * 2 ** BITS), 2n ** BigInt(BITS) - 1n, bitsOfDouble(2 ** 52)],

  columnStart(column, products, productsBelow) {
    const liftCarriedIn = column === 0 ? 0n : LIFT >> BigInt(BITS);
    return LIFT - liftCarriedIn - BigInt(products) * LOW_PATTERN - BigInt(productsBelow) * HIGH_PATTERN;
  },

  instructions(locals, constant) {
    const [rounder, remainder, high, carried] = [locals.v128(), locals.v128(), locals.v128(), locals.v128()];
    const split: LimbInstructions["split"] = (column, limb, carry) => [
      // An integer below 2^52, under the exponent of 2^52, is that much above 2^52.
      limb.set(f64x2.sub(v128.or(v128.and(column.get, constant(MASK)), constant(TWO_52)), constant(TWO_52))),
      carry.set(i64x2.shiftRight(column.get, i32.constant(BITS))),
    ];
    return {
      prologue: [rounder.set(constant(ROUNDER)), remainder.set(constant(REMAINDER))],
      add: i64x2.add,
      product: (a, b) => ({
        before: high.set(f64x2.relaxedMadd(a, b, rounder.get)),
        low: f64x2.relaxedMadd(a, b, f64x2.sub(remainder.get, high.get)),
        high: high.get,
      }),
      split,
      normalise: (column, limb) => ({
        start: carried.set(v128.zero),
        step: [column.set(i64x2.add(column.get, carried.get)), split(column, limb, carried)],
      }),
    };
  },
};

/** A column sums at most 4n halves below 2^52 in size, which stays under the lift for every n up to 256 limbs. */
export const fmaLimbs = (): LimbFormat => FORMAT;
