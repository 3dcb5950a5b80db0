import type { Limbs } from "../kernels/curves/limbs.js";
import type { CurveName } from "./group.js";

/** Keeps `new point.constructor(...)` from making a point that lies on no curve, where a secret multiple leaks. */
const PERMIT = Symbol();

/** An element of a curve group. Use the group's own functions on it. */
export class Point {
  readonly #curve: CurveName;
  #hex: string | undefined;
  /** Its projective coordinates. Whoever could change them could move it to another curve. */
  readonly #limbs: Limbs;

  /** @internal */
  constructor(permit: symbol, curve: CurveName, limbs: Limbs, hex?: string) {
    if (permit !== PERMIT) throw new TypeError("Points come from a group or an engine.");
    this.#curve = curve;
    this.#hex = hex;
    this.#limbs = limbs;
  }

  /** @internal Every curve's points have one type, so the compiler does not keep them apart. */
  static isOn(curve: CurveName, value: unknown): value is Point {
    return typeof value === "object" && value !== null && #curve in value && value.#curve === curve;
  }

  /** @internal */
  static demandOn(curve: CurveName, value: unknown): Limbs {
    if (!Point.isOn(curve, value)) throw new TypeError(`An element of ${curve} must be one of its points.`);
    return value.#limbs;
  }

  /** @internal Proofs hash the same keys again and again, and each encoding takes a square root or an inverse. */
  static encodings(points: readonly Point[], encode: (points: readonly Limbs[]) => string[]): string[] {
    const unknown = points.filter((point) => point.#hex === undefined);
    if (unknown.length > 0) encode(unknown.map((point) => point.#limbs)).forEach((hex, i) => (unknown[i].#hex = hex));
    return points.map((point) => point.#hex ?? "");
  }
}

/** @internal For limbs that the curve's own arithmetic has made. */
export const pointFromLimbs = (curve: CurveName, limbs: Limbs, hex?: string): Point =>
  new Point(PERMIT, curve, limbs, hex);
