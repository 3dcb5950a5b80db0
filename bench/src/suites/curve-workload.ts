/** Multiplications on a curve, drawn and checked on @noble/curves, so that no kernel vouches for itself. */
import { ristretto255 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import type { CurvePoint, CurvePointCons } from "@noble/curves/abstract/curve.js";
import { groups, range, type Group } from "@ostrakon/crypto-lib";
import { seeded } from "./suite.js";

export type CurveName = "ristretto255" | "p256" | "p28224";

/** `known` is the generator. `fresh` is one point that is each seed's own, so any table for it is built within the time. */
export type Bases = "distinct" | "known" | "fresh";

export interface Workload {
  readonly scalars: readonly bigint[];
  /** In hex: one for each scalar, one for all of them, or none for the generator. */
  readonly points: readonly string[];
  isRight(encoded: readonly string[]): boolean;
}

type Reference<P> = Pick<Group<P>, "g" | "identity" | "mul" | "encode" | "decodeUnchecked">;
type NoblePoint = CurvePoint<bigint, NoblePoint>;

const onNoble = (Points: CurvePointCons<NoblePoint>): Reference<NoblePoint> => ({
  g: Points.BASE,
  identity: Points.ZERO,
  mul: (a, b) => a.add(b),
  encode: (point) => point.toHex(),
  decodeUnchecked: (hex) => Points.fromHex(hex),
});

function draw<P>(curve: Reference<P>, q: bigint, bases: Bases, count: number, seed: string): Workload {
  /** Each point has twice the weight of the next. */
  const weigh = (points: readonly P[]): P =>
    points.reduce((sum, point) => curve.mul(curve.mul(sum, sum), point), curve.identity);
  const multiple = (scalar: bigint): P =>
    weigh(Array.from(scalar.toString(2), (bit) => (bit === "1" ? curve.g : curve.identity)));

  const random = seeded(seed);
  const scalars = range(count).map(() => random.below(q));
  // Point i is (first + i * step) times the generator, which takes one addition to make.
  const [first, step] = [bases === "known" ? 1n : random.below(q), bases === "distinct" ? random.below(q) : 0n];
  const points = bases === "known" ? [] : [multiple(first)];
  if (bases === "distinct") {
    const difference = multiple(step);
    while (points.length < count) points.push(curve.mul(points[points.length - 1], difference));
  }
  return {
    scalars,
    points: points.map((point) => curve.encode(point)),
    isRight(encoded) {
      const results = encoded.map((hex) => curve.decodeUnchecked(hex)).filter((point) => point !== undefined);
      // Each result has a weight of its own, so a wrong or misplaced one shows.
      const total = scalars.reduce((sum, scalar, i) => (2n * sum + scalar * (first + BigInt(i) * step)) % q, 0n);
      return results.length === count && curve.encode(weigh(results)) === curve.encode(multiple(total));
    },
  };
}

export function drawWorkload(curve: CurveName, bases: Bases, count: number, seed: string): Workload {
  const { q } = groups[curve];
  // This curve has no kernel, so its own functions are noble's.
  if (curve === "p28224") return draw(groups.p28224, q, bases, count, seed);
  return draw(onNoble(curve === "p256" ? p256.Point : ristretto255.Point), q, bases, count, seed);
}
