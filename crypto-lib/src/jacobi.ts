/**
 * The Jacobi symbol along Euclid's algorithm (Schönhage), which needs only the two lowest bits of the remainders and
 * quotients. That allows Lehmer's short cut: a run of quotients is found from the top 52 bits, and applied at once.
 */
import { bitLength, mod } from "./integers.js";

const LEADING_BITS = 52;

/** Follows the symbol while (a, b) becomes (b, a - quotient * b). One of the two is its odd denominator. */
class Sign {
  negative = false;
  #overA = true;
  #a: number;
  #b: number;

  /** All numbers here are modulo 4. */
  constructor(a: number, b: number) {
    this.#a = a;
    this.#b = b;
  }

  step(quotient: number): void {
    const a = this.#a;
    const b = this.#b;
    if (this.#overA && b % 2 === 1) {
      if (a === 3 && b === 3) this.negative = !this.negative;
      this.#overA = false;
    } else if (this.#overA && b === 2 && ((quotient & (a >> 1)) ^ (quotient >> 1)) % 2 === 1) {
      this.negative = !this.negative;
    }
    this.#a = b;
    this.#b = (a - quotient * b) & 3;
    this.#overA = !this.#overA;
  }
}

const lowBits = (value: bigint): number => Number(BigInt.asUintN(2, value));

/** The Jacobi symbol of `value` over an odd `modulus`. For a prime modulus, 1 means that `value` is a square. */
export function jacobiVartime(value: bigint, modulus: bigint): -1 | 0 | 1 {
  let [a, b] = [modulus, mod(value, modulus)];
  const sign = new Sign(lowBits(a), lowBits(b));
  let shift = Math.max(0, bitLength(a) - LEADING_BITS);
  while (b !== 0n) {
    let x = Number(a >> BigInt(shift));
    while (shift > 0 && x < 2 ** (LEADING_BITS - 1)) {
      shift = Math.max(0, shift - Math.max(1, LEADING_BITS - 1 - Math.floor(Math.log2(x + 1))));
      x = Number(a >> BigInt(shift));
    }
    let y = Number(b >> BigInt(shift));
    let A = 1,
      B = 0,
      C = 0,
      D = 1;
    // Knuth's algorithm L: a quotient is right if the bounds on both sides of x / y agree on it.
    while (y + C > 0 && y + D > 0) {
      const quotient = Math.floor((x + A) / (y + C));
      if (quotient !== Math.floor((x + B) / (y + D))) break;
      sign.step(quotient & 3);
      const nextC = A - quotient * C,
        nextD = B - quotient * D,
        nextY = x - quotient * y;
      A = C;
      B = D;
      x = y;
      C = nextC;
      D = nextD;
      y = nextY;
    }
    if (B === 0) {
      const quotient = a / b;
      sign.step(lowBits(quotient));
      [a, b] = [b, a - quotient * b];
    } else [a, b] = [BigInt(A) * a + BigInt(B) * b, BigInt(C) * a + BigInt(D) * b];
  }
  if (a !== 1n) return 0;
  return sign.negative ? -1 : 1;
}
