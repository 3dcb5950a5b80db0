/** RFC 9496, on the extended coordinates of Hisil, Wong, Carter and Dawson. The RFC calls an odd number negative. */
import { v128 } from "../wasm/assembler.js";
import type { Coordinates, Curve, Places } from "./curve.js";
import { minus, plus, times, type Flag, type Formula, type Value } from "./formula.js";

const p = 2n ** 255n - 19n;
const D = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;
const SQRT_M1 = 19681161376707505956807079304988542015446066515923890162744021073123829784752n;
const INVSQRT_A_MINUS_D = 54469307008909316920995813868745141605393597292927456921205312896311721017578n;

const abs = (f: Formula, x: Value): Value => f.negateIf(f.isOdd(x), x);

/** SQRT_RATIO_M1(1, v) of section 4.2 for a square v, but of either sign, which no caller depends on. */
function inverseRoot(f: Formula, v: Value): [root: Value, wasSquare: Flag] {
  const r = f.power(v, (p - 5n) / 8n);
  const [check, one] = [f.mul(v, f.square(r)), f.constant(1n)];
  const flipped = f.isZero(plus(check, one));
  return [f.choose(flipped, f.mul(r, f.constant(SQRT_M1)), r), v128.or(flipped, f.isZero(minus(check, one)))];
}

/** The point's double has x = e / j and y = g / h. */
function fractionsOfDouble(f: Formula, [X, Y, Z, T]: Coordinates): Coordinates {
  const [ZZ, dTT] = [f.square(Z), f.mul(f.square(T), f.constant(D))];
  return [f.mul(X, times(2, Y)), plus(ZZ, dTT), plus(f.square(Y), f.square(X)), minus(ZZ, dTT)];
}

/** `ZZ` is the product of the two Z, and the second T has been multiplied by 2d. */
function add(
  f: Formula,
  [X1, Y1, , T1]: Coordinates,
  [X2, Y2, , T2]: Coordinates,
  ZZ: Value,
  into: Places,
): Coordinates {
  const [A, B, C] = [f.mul(minus(Y1, X1), minus(Y2, X2)), f.mul(plus(Y1, X1), plus(Y2, X2)), f.mul(T1, T2)];
  const [E, F, G, H] = [minus(B, A), minus(times(2, ZZ), C), plus(times(2, ZZ), C), plus(B, A)];
  // F and G may read the first Z, so the result's Z is written only after both have been added up.
  return [f.mul(E, F, into[0]), f.mul(G, H, into[1]), f.mul(F, G, into[2]), f.mul(E, H, into[3])];
}

export const ristretto255: Curve = {
  p,
  q: 2n ** 252n + 27742317777372353535851937790883648493n,
  span: 255,
  montgomery: false,
  headroom: 12,
  identity: [0n, 1n, 1n, 0n],
  size: 1,
  negated: [0, 3],
  prefixed: false,
  sample: "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76",

  ready: (f, [X, Y, Z, T], into) => [X, Y, Z, f.mul(T, f.constant(2n * D), into[3])],

  add: (f, a, b, into) => add(f, a, b, f.mul(a[2], b[2]), into),
  addAffine: (f, a, b, into) => add(f, a, b, a[2], into),

  double(f, [X, Y, Z], into, again) {
    const [A, B, ZZ, sum] = [f.square(X), f.square(Y), f.square(Z), f.square(plus(X, Y))];
    const [E, F, G, H] = [minus(sum, A, B), minus(plus(A, times(2, ZZ)), B), minus(B, A), plus(A, B)];
    const result = [f.mul(E, F, into[0]), f.mul(G, H, into[1]), f.mul(F, G, into[2])];
    return again ? result : [...result, f.mul(E, H, into[3])];
  },

  // Section 4.3.3.
  equals: (f, [X1, Y1], [X2, Y2]) =>
    v128.or(f.isZero(minus(f.mul(X1, Y2), f.mul(Y1, X2))), f.isZero(minus(f.mul(Y1, Y2), f.mul(X1, X2)))),

  // Section 4.3.1.
  decode(f, s) {
    const [one, ss] = [f.constant(1n), f.square(s)];
    const [u1, u2] = [minus(one, ss), plus(one, ss)];
    const u2Squared = f.square(u2);
    const v = minus(f.mul(f.square(u1), f.constant(-D)), u2Squared);
    const [root, wasSquare] = inverseRoot(f, f.mul(v, u2Squared));
    const denX = f.mul(root, u2);
    const x = abs(f, f.mul(times(2, s), denX));
    const y = f.mul(u1, f.mul(f.mul(root, denX), v));
    const t = f.mul(x, y);
    return [[x, y, one, t], v128.andNot(wasSquare, v128.or(f.isOdd(s), v128.or(f.isOdd(t), f.isZero(y))))];
  },

  // Section 4.3.2.
  encode(f, [X, Y, Z, T]) {
    const [u1, u2] = [f.mul(plus(Z, Y), minus(Z, Y)), f.mul(X, Y)];
    const [root] = inverseRoot(f, f.mul(u1, f.square(u2)));
    const [den1, den2, i] = [f.mul(root, u1), f.mul(root, u2), f.constant(SQRT_M1)];
    const zInverse = f.mul(f.mul(den1, den2), T);
    const rotate = f.isOdd(f.mul(T, zInverse));
    const x = f.choose(rotate, f.mul(Y, i), X);
    const y = f.negateIf(f.isOdd(f.mul(x, zInverse)), f.choose(rotate, f.mul(X, i), Y));
    return [abs(f, f.mul(f.choose(rotate, f.mul(den1, f.constant(INVSQRT_A_MINUS_D)), den2), minus(Z, y)))];
  },

  denominator(f, point) {
    const [e, j, g, h] = fractionsOfDouble(f, point);
    return f.mul(f.mul(e, g), f.mul(j, h));
  },

  // For a double, the root in section 4.3.2 is a fraction of these (Hamburg's observation).
  encodeWith(f, point, inverse) {
    const [e, j, g, h] = fractionsOfDouble(f, point);
    const [eg, i] = [f.mul(e, g), f.constant(SQRT_M1)];
    const [zInverse, tInverse] = [f.mul(eg, inverse), f.mul(f.mul(j, h), inverse)];
    const rotate = f.isOdd(f.mul(eg, zInverse));
    const [e1, h1] = [f.choose(rotate, g, e), f.choose(rotate, f.mul(j, i), h)];
    const g1 = f.negateIf(f.isOdd(f.mul(f.mul(h1, e1), zInverse)), f.choose(rotate, times(-1, e), g));
    const factor = f.mul(f.choose(rotate, i, f.constant(INVSQRT_A_MINUS_D)), f.mul(g1, tInverse));
    return [abs(f, f.mul(minus(h1, g1), factor))];
  },
};
