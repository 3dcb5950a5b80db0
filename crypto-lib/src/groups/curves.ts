import type { CurvePoint, CurvePointCons } from "@noble/curves/abstract/curve.js";
import { weierstrass } from "@noble/curves/abstract/weierstrass.js";
import { ristretto255 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { byteLength } from "../integers.js";
import { isHex, type CurveName, type Group } from "./group.js";

/** An element of a curve group. Use the group's own functions on it. */
export type Point = CurvePoint<bigint, Point>;

const COORDINATE_BITS = 256;

/** Points that the decoder has accepted, which need no second test. */
const decoded = new WeakSet<Point>();

/** Proofs hash the same keys again and again, and each encoding takes a square root or an inverse. */
const encodings = new WeakMap<Point, string>();

/** Every curve's points have one type, so the compiler does not keep them apart. */
const isPointOf = (generator: Point, point: Point): boolean => point instanceof generator.constructor;

/** A point that was put together from coordinates may lie on another curve, where a secret multiple leaks. */
export function isOnCurve(generator: Point, point: Point): boolean {
  if (!isPointOf(generator, point)) return false;
  try {
    if (!decoded.has(point) && !point.is0()) point.assertValidity();
    return true;
  } catch {
    return false;
  }
}

function curveGroup(name: CurveName, Points: CurvePointCons<Point>): Group<Point> {
  const elementBytes = Points.BASE.toBytes().length;
  // SEC 1 gives the point at infinity another length than the others. This is also how RFC 9496 writes it.
  const zeros = "00".repeat(elementBytes);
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
    encode(point) {
      const hex = encodings.get(point) ?? (point.is0() ? zeros : point.toHex());
      encodings.set(point, hex);
      return hex;
    },
    decodeUnchecked(hex) {
      if (!isHex(hex, elementBytes)) return undefined;
      if (hex === zeros) return Points.ZERO;
      try {
        const point = Points.fromHex(hex);
        decoded.add(point);
        return point;
      } catch {
        // noble reports an invalid encoding only by throwing.
        return undefined;
      }
    },
    pack(point) {
      if (!isPointOf(Points.BASE, point)) throw new TypeError(`An element of ${name} must be one of its points.`);
      const { x, y } = point.toAffine();
      return (x << BigInt(COORDINATE_BITS)) | y;
    },
    unpack: (packed) =>
      Points.fromAffine({ x: packed >> BigInt(COORDINATE_BITS), y: BigInt.asUintN(COORDINATE_BITS, packed) }),
  });
}

const P28224 = 2n ** 224n + 2n ** 140n + 2n ** 56n + 1n;

/** The curve that UCL's authors made for 28-bit limbs. The base point in their paper is not on it, so this one has x = 1. */
const p28224 = weierstrass({
  p: P28224,
  a: P28224 - 3n,
  b: 13675174559945691270660091572714686899958220410447750995672981802966n,
  n: 26959946667150639794667016480816204352639545292933842228829888218579n,
  h: 1n,
  Gx: 1n,
  Gy: 9715160347424922934612078866616468649731267123291628663350914723704n,
});

export const curves: Readonly<Record<CurveName, Group<Point>>> = {
  ristretto255: curveGroup("ristretto255", ristretto255.Point),
  p256: curveGroup("p256", p256.Point),
  p28224: curveGroup("p28224", p28224),
};
