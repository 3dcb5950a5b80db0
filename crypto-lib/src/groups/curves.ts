import type { CurvePoint, CurvePointCons } from "@noble/curves/abstract/curve.js";
import { ristretto255 } from "@noble/curves/ed25519.js";
import { byteLength } from "../integers.js";
import { isHex, type Group } from "./group.js";

export type CurveName = "ristretto255";

/** An element of a curve group. Use the group's own functions on it. */
export type Point = CurvePoint<bigint, Point>;

const COORDINATE_BITS = 256;

function curveGroup(name: CurveName, Points: CurvePointCons<Point>): Group<Point> {
  const elementBytes = Points.BASE.toBytes().length;
  return Object.freeze<Group<Point>>({
    kind: "curve",
    name,
    p: Points.Fp.ORDER,
    q: Points.Fn.ORDER,
    g: Points.BASE,
    identity: Points.ZERO,
    elementBytes,
    scalarBytes: byteLength(Points.Fn.ORDER),
    mul: (a, b) => a.add(b),
    inverse: (point) => point.negate(),
    equals: (a, b) => a.equals(b),
    encode: (point) => point.toHex(),
    decodeUnchecked(hex) {
      if (!isHex(hex, elementBytes)) return undefined;
      try {
        return Points.fromHex(hex);
      } catch {
        // noble reports an invalid encoding only by throwing.
        return undefined;
      }
    },
    pack(point) {
      if (!(point instanceof (Points as unknown as new () => Point))) {
        throw new TypeError(`An element of ${name} must be one of its points.`);
      }
      const { x, y } = point.toAffine();
      return (x << BigInt(COORDINATE_BITS)) | y;
    },
    unpack: (packed) =>
      Points.fromAffine({ x: packed >> BigInt(COORDINATE_BITS), y: BigInt.asUintN(COORDINATE_BITS, packed) }),
  });
}

export const curves: Readonly<Record<CurveName, Group<Point>>> = {
  ristretto255: curveGroup("ristretto255", ristretto255.Point),
};
