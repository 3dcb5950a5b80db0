import type { CurveResults, CurveTask } from "../task.js";
import type { Limbs } from "./limbs.js";

/** All that one thread does on one curve. */
export interface Arithmetic {
  add(a: Limbs, b: Limbs): Limbs;
  equals(a: Limbs, b: Limbs): boolean;
  encode(points: readonly Limbs[]): string[];
  /** Takes hex of the right length, other than the identity's. Undefined for any that `encode` cannot return. */
  decode(hexes: readonly string[]): (Limbs | undefined)[];
  products(task: CurveTask): CurveResults;
}
