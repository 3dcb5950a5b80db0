/**
 * Signed limbs that are narrow enough for ordinary double arithmetic to be exact, for engines without relaxed SIMD.
 *
 * A limb of w bits is at most 2^(w-1) + 2^9 in size. A column sums up to 2n products and one carry, and is exact while
 * that stays within 2^53: with fewer than 2^(54 - 2w) limbs. So 24 bits serve moduli up to 1486 bits, 23 up to 5840,
 * and 22 the rest.
 */
import { f64x2, v128 } from "./assembler.js";
import { bitsOfDouble, type LimbFormat, type LimbInstructions } from "./limbs.js";

const [ROUNDER, SCALE] = [0, 1];

const formatOf = (bits: number): LimbFormat => ({
  bits,
  block: { rows: 6, columns: 6 },
  // Adding and subtracting the first rounds a column to a multiple of 2^bits.
  constants: [bitsOfDouble(1.5 * 2 ** (52 + bits)), bitsOfDouble(2 ** -bits)],
  columnStart: () => 0n,

  instructions(locals, constant) {
    const [rounded, first, second, next] = [locals.v128(), locals.v128(), locals.v128(), locals.v128()];
    const split: LimbInstructions["split"] = (column, limb, carry) => [
      rounded.set(f64x2.sub(f64x2.add(column.get, constant(ROUNDER)), constant(ROUNDER))),
      limb.set(f64x2.sub(column.get, rounded.get)),
      carry.set(f64x2.mul(rounded.get, constant(SCALE))),
    ];
    return {
      prologue: [],
      add: f64x2.add,
      chain() {
        const sum = locals.v128();
        return {
          start: (a, b) => sum.set(f64x2.mul(a, b)),
          extend: (a, b) => sum.set(f64x2.add(sum.get, f64x2.mul(a, b))),
          low: sum.get,
        };
      },
      split,
      // Two rounds of carries that each move one limb only, so that no limb waits for all those below it.
      normalise: (column, limb) => ({
        start: [first.set(v128.zero), second.set(v128.zero)],
        step: [first, second].map((carry, round) => [
          split(round === 0 ? column : limb, limb, next),
          limb.set(f64x2.add(limb.get, carry.get)),
          carry.set(next.get),
        ]),
      }),
    };
  },
});

/** The widest limbs that are exact. The machine adds up to a limb and two bits to the modulus. */
export function simdLimbs(modulusBits: number): LimbFormat {
  const isExact = (bits: number): boolean => Math.ceil((modulusBits + bits + 2) / bits) < 2 ** (54 - 2 * bits);
  return formatOf([24, 23].find(isExact) ?? 22);
}
