/** The curves on @noble/curves, for p28224, for the BigInt kernels, and where WebAssembly cannot run. */
import type { CurvePoint, CurvePointCons } from "@noble/curves/abstract/curve.js";
import { weierstrass, type WeierstrassPoint, type WeierstrassPointCons } from "@noble/curves/abstract/weierstrass.js";
import type { EdwardsPoint } from "@noble/curves/abstract/edwards.js";
import { ed25519, ristretto255 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import type { CurveName } from "../../groups/group.js";
import { byteLength, mod } from "../../integers.js";
import { chunks } from "../../lists.js";
import { LruCache } from "../../lru-cache.js";
import type { CurveResults, CurveTask } from "../task.js";
import type { Arithmetic } from "./arithmetic.js";
import { balanced, LIMBS, limbsAt, toLimbs, type Limbs } from "./limbs.js";

export type NoblePoint = CurvePoint<bigint, NoblePoint>;

interface Coordinates {
  /** As in the generated kernel, which exchanges points with this one. */
  readonly span: number;
  readonly prefixBytes: number;
  of(point: NoblePoint): bigint[];
  toPoint(coordinates: bigint[]): NoblePoint;
}

const USES_FOR_TABLE = 32;
const TABLE_WINDOW_BITS = 8;

class NobleCurve implements Arithmetic {
  readonly Points: CurvePointCons<NoblePoint>;
  readonly #coordinates: Coordinates;
  /** noble keeps a point's table for as long as the point lives. */
  readonly #tabled = new LruCache<string, NoblePoint>(8);
  readonly #seen = new LruCache<string, number>(1024);

  constructor(Points: CurvePointCons<NoblePoint>, coordinates: Coordinates) {
    this.Points = Points;
    this.#coordinates = coordinates;
  }

  limbsOf(point: NoblePoint): Limbs {
    return this.#coordinates
      .of(point)
      .flatMap((x) => toLimbs(balanced(x, this.Points.Fp.ORDER), this.#coordinates.span));
  }

  add(a: Limbs, b: Limbs): Limbs {
    return this.limbsOf(this.#point(a).add(this.#point(b)));
  }

  equals(a: Limbs, b: Limbs): boolean {
    return this.#point(a).equals(this.#point(b));
  }

  encode(points: readonly Limbs[]): string[] {
    const zeros = "00".repeat(byteLength(this.Points.Fp.ORDER) + this.#coordinates.prefixBytes);
    return points.map((limbs) => this.#point(limbs)).map((point) => (point.is0() ? zeros : point.toHex()));
  }

  decode(hexes: readonly string[]): (Limbs | undefined)[] {
    return hexes.map((hex) => {
      try {
        return this.limbsOf(this.Points.fromHex(hex));
      } catch {
        // noble reports an invalid encoding only by throwing.
        return undefined;
      }
    });
  }

  products({ bases, uses, baseOf, scalars, lengths, secret, secretBases, encode }: CurveTask): CurveResults {
    const size = bases.length / uses.length;
    let term = 0;
    const results = Array.from(lengths, (length) => {
      let sum = this.Points.ZERO;
      for (const end = term + length; term < end; term++) {
        const limbs = limbsAt(bases, baseOf[term] * size, size);
        const base = secretBases ? this.#point(limbs) : this.#publicPoint(limbs, uses[baseOf[term]]);
        const scalar = scalars.subarray(4 * term, 4 * term + 4).reduceRight((high, word) => (high << 64n) | word);
        sum = sum.add(multiply(base, scalar, secret));
      }
      return this.limbsOf(sum);
    });
    const hex = encode ? this.encode(results).join("") : "";
    return { limbs: new Float64Array(results.flat()), hex };
  }

  #point(limbs: Limbs): NoblePoint {
    const sums = chunks(limbs, LIMBS).map((own) => own.reduce((sum, limb) => sum + BigInt(limb), 0n));
    return this.#coordinates.toPoint(sums.map((sum) => mod(sum, this.Points.Fp.ORDER)));
  }

  #publicPoint(limbs: Limbs, uses: number): NoblePoint {
    const key = limbs.join();
    const tabled = this.#tabled.get(key);
    if (tabled) return tabled;
    const seen = this.#seen.set(key, (this.#seen.get(key) ?? 0) + 1);
    if (Math.max(seen, uses) < USES_FOR_TABLE) return this.#point(limbs);
    this.#seen.delete(key);
    return this.#tabled.set(key, this.#point(limbs).precompute(TABLE_WINDOW_BITS));
  }
}

function multiply(point: NoblePoint, scalar: bigint, secret: boolean): NoblePoint {
  if (!secret) return point.multiplyUnsafe(scalar);
  // noble refuses a secret zero, so that one takes the same path with 1 and is corrected afterwards.
  const result = point.multiply(scalar === 0n ? 1n : scalar);
  return scalar === 0n ? result.subtract(point) : result;
}

/** Projective coordinates may all be scaled alike, so the kernel's Montgomery form needs no conversion. */
const weierstrassCurve = (Points: WeierstrassPointCons<bigint>): NobleCurve =>
  new NobleCurve(Points, {
    span: 264,
    prefixBytes: 1,
    of: ({ X, Y, Z }: WeierstrassPoint<bigint>) => [X, Y, Z],
    toPoint: ([X, Y, Z]) => new Points(X, Y, Z),
  });

const P28224 = 2n ** 224n + 2n ** 140n + 2n ** 56n + 1n;

export const nobleCurves: Readonly<Record<CurveName, NobleCurve>> = {
  ristretto255: new NobleCurve(ristretto255.Point, {
    span: 255,
    prefixBytes: 0,
    of(point) {
      const { X, Y, Z, T } = (point as unknown as { ep: EdwardsPoint }).ep;
      return [X, Y, Z, T];
    },
    toPoint: ([X, Y, Z, T]) => new ristretto255.Point(new ed25519.Point(X, Y, Z, T)),
  }),
  p256: weierstrassCurve(p256.Point),
  // The curve that UCL's authors made for 28-bit limbs. The base point in their paper is not on it, so this one has x = 1.
  p28224: weierstrassCurve(
    weierstrass({
      p: P28224,
      a: P28224 - 3n,
      b: 13675174559945691270660091572714686899958220410447750995672981802966n,
      n: 26959946667150639794667016480816204352639545292933842228829888218579n,
      h: 1n,
      Gx: 1n,
      Gy: 9715160347424922934612078866616468649731267123291628663350914723704n,
    }),
  ),
};
