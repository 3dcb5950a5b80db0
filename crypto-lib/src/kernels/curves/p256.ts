/** P-256 in projective coordinates, with the complete formulas of Renes, Costello and Batina (algorithms 4 and 6). */
import { v128 } from "../wasm/assembler.js";
import type { Curve } from "./curve.js";
import { minus, plus, times, type Formula, type Value } from "./formula.js";

const p = 2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n;
const B = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604bn;

/** What both algorithms make of the products of like coordinates, and of X1 Z2 + X2 Z1. */
function factors(f: Formula, xx: Value, yy: Value, zz: Value, xz: Value): Value[] {
  const u = f.mul(minus(xz, f.mul(zz, f.constant(B))), f.constant(3n));
  const v = minus(f.mul(xz, f.constant(3n * B)), times(9, zz), times(3, xx));
  return [plus(yy, u), minus(yy, u), v, times(3, minus(xx, zz))];
}

export const p256: Curve = {
  p,
  q: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
  span: 264,
  montgomery: true,
  headroom: 78,
  identity: [0n, 1n, 0n],
  size: 2,
  negated: [1],
  prefixed: true,
  sample: "036b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",

  ready: (_, point) => point,

  add(f, a, b) {
    const like = a.map((coordinate, i) => f.mul(coordinate, b[i]));
    const cross = (i: number, j: number): Value => minus(f.mul(plus(a[i], a[j]), plus(b[i], b[j])), like[i], like[j]);
    const [xy, yz] = [cross(0, 1), cross(1, 2)];
    const [sum, difference, v, w] = factors(f, like[0], like[1], like[2], cross(0, 2));
    return [
      minus(f.mul(xy, sum), f.mul(yz, v)),
      plus(f.mul(sum, difference), f.mul(w, v)),
      plus(f.mul(yz, difference), f.mul(xy, w)),
    ];
  },

  double(f, [X, Y, Z]) {
    const [yy, xy, yz] = [f.square(Y), times(2, f.mul(X, Y)), times(2, f.mul(Y, Z))];
    const [sum, difference, v, w] = factors(f, f.square(X), yy, f.square(Z), times(2, f.mul(X, Z)));
    return [minus(f.mul(xy, sum), f.mul(yz, v)), plus(f.mul(sum, difference), f.mul(w, v)), f.mul(yz, times(4, yy))];
  },

  equals: (f, [X1, Y1, Z1], [X2, Y2, Z2]) =>
    v128.and(f.isZero(minus(f.mul(X1, Z2), f.mul(X2, Z1))), f.isZero(minus(f.mul(Y1, Z2), f.mul(Y2, Z1)))),

  // SEC 1, section 2.3.4. The order is odd, so no y is zero, and both prefixes are valid for every x on the curve.
  decode(f, x, prefix) {
    const square = f.mul(plus(f.mul(minus(f.square(x), f.constant(3n)), x), f.constant(B)), f.constant(1n));
    const y = f.power(square, (p + 1n) / 4n);
    const [even, odd] = [2n, 3n].map((value) => f.isZero(minus(prefix, f.integer(value))));
    const valid = v128.and(v128.or(even, odd), f.isZero(minus(f.square(y), square)));
    return [[x, f.negateIf(v128.xor(f.isOdd(y), odd), y), f.constant(1n)], valid];
  },

  denominator: (_, [, , Z]) => Z,

  encodeWith(f, [X, Y], inverse) {
    const prefix = f.choose(f.isOdd(f.mul(Y, inverse)), f.integer(3n), f.integer(2n));
    return [f.mul(X, inverse), f.choose(f.isZero(inverse), f.integer(0n), prefix)];
  },
};
