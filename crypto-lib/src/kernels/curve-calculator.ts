import { curves, type Point } from "../groups/curves.js";
import type { CurveName } from "../groups/group.js";
import { LruCache } from "../lru-cache.js";
import type { PowersTask } from "./task.js";

const USES_FOR_TABLE = 32;
const TABLE_WINDOW_BITS = 8;

/** Does the tasks for one curve on @noble/curves, which keeps a point's table for as long as the point lives. */
export class CurveCalculator {
  readonly #name: CurveName;
  readonly #tabled = new LruCache<bigint, Point>(8);
  readonly #seen = new LruCache<bigint, number>(1024);

  constructor(name: CurveName) {
    this.#name = name;
  }

  powers({ families, secret, secretBases }: PowersTask): bigint[] {
    const group = curves[this.#name];
    return families.flatMap(({ base, exponents, uses }) => {
      const point = secretBases ? group.unpack(base) : this.#publicPoint(base, exponents.length, uses);
      return exponents.map((exponent) => group.pack(multiply(point, exponent, secret)));
    });
  }

  #publicPoint(base: bigint, count: number, uses: number): Point {
    const tabled = this.#tabled.get(base);
    if (tabled) return tabled;
    const point = curves[this.#name].unpack(base);
    const seen = this.#seen.set(base, (this.#seen.get(base) ?? 0) + count);
    if (Math.max(seen, uses) < USES_FOR_TABLE) return point;
    this.#seen.set(base, 0);
    return this.#tabled.set(base, point.precompute(TABLE_WINDOW_BITS));
  }
}

function multiply(point: Point, scalar: bigint, secret: boolean): Point {
  if (!secret) return point.multiplyUnsafe(scalar);
  // noble refuses a secret zero, so that one takes the same path with 1 and is corrected afterwards.
  const result = point.multiply(scalar === 0n ? 1n : scalar);
  return scalar === 0n ? result.subtract(point) : result;
}
