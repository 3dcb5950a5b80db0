import { byteLength } from "../integers.js";
import type { Arithmetic } from "../kernels/curves/arithmetic.js";
import { LIMBS, type Limbs } from "../kernels/curves/limbs.js";
import { nobleCurves, type NoblePoint } from "../kernels/curves/noble.js";
import { generatedCurve } from "./generated-curves.js";
import { isHex, type CurveName, type Group } from "./group.js";
import { Point, pointFromLimbs } from "./point.js";

export const pointOf = (name: CurveName, point: NoblePoint): Point =>
  pointFromLimbs(name, nobleCurves[name].limbsOf(point));

const loaded: Partial<Record<CurveName, Arithmetic>> = {};

/** A program that never uses a curve must not pay for generating its module. */
const arithmeticOf = (name: CurveName): Arithmetic => (loaded[name] ??= generatedCurve(name)) ?? nobleCurves[name];

function encodePoints(name: CurveName, points: readonly Point[]): string[] {
  for (const point of points) Point.demandOn(name, point);
  return Point.encodings(points, (limbs) => arithmeticOf(name).encode(limbs));
}

/** `encode` for each element. On a curve, two at once take the time of one. */
export const encodeAll = <E>(group: Group<E>, elements: readonly E[]): string[] =>
  group.kind === "curve"
    ? encodePoints(group.name, elements as readonly Point[])
    : elements.map((element) => group.encode(element));

function decodePoints(name: CurveName, texts: readonly string[]): (Point | undefined)[] {
  const { identity, elementBytes } = curves[name];
  // SEC 1 gives the point at infinity another length than the others. This is also how RFC 9496 writes it.
  const zeros = "00".repeat(elementBytes);
  const isWanted = texts.map((text) => isHex(text, elementBytes) && text !== zeros);
  const decoded = arithmeticOf(name).decode(texts.filter((_, i) => isWanted[i]));
  let next = 0;
  return texts.map((text, i) => {
    const limbs = isWanted[i] ? decoded[next++] : text === zeros ? Point.demandOn(name, identity) : undefined;
    return limbs && pointFromLimbs(name, limbs, text);
  });
}

/** `decodeUnchecked` for each text. On a curve, two at once take the time of one. */
export const decodeAllUnchecked = <E>(group: Group<E>, texts: readonly string[]): (E | undefined)[] =>
  group.kind === "curve"
    ? (decodePoints(group.name, texts) as (E | undefined)[])
    : texts.map((text) => group.decodeUnchecked(text));

/** @param negated - The coordinates whose sign tells a point from its inverse. */
function curveGroup(name: CurveName, elementBytes: number, negated: readonly number[]): Group<Point> {
  const { Points } = nobleCurves[name];
  const arithmetic = (): Arithmetic => arithmeticOf(name);
  const limbsOf = (point: Point): Limbs => Point.demandOn(name, point);
  return Object.freeze<Group<Point>>({
    kind: "curve",
    name,
    p: Points.Fp.ORDER,
    q: Points.Fn.ORDER,
    g: pointOf(name, Points.BASE),
    identity: pointOf(name, Points.ZERO),
    elementBytes,
    scalarBytes: byteLength(Points.Fn.ORDER),
    mul: (a, b) => pointFromLimbs(name, arithmetic().add(limbsOf(a), limbsOf(b))),
    inverse(point) {
      const limbs = limbsOf(point).slice();
      for (const coordinate of negated) for (let i = 0; i < LIMBS; i++) limbs[LIMBS * coordinate + i] *= -1;
      return pointFromLimbs(name, limbs);
    },
    equals: (a, b) => arithmetic().equals(limbsOf(a), limbsOf(b)),
    encode: (point) => encodePoints(name, [point])[0],
    decodeUnchecked: (hex) => decodePoints(name, [hex])[0],
  });
}

export const curves: Readonly<Record<CurveName, Group<Point>>> = {
  ristretto255: curveGroup("ristretto255", 32, [0, 3]),
  p256: curveGroup("p256", 33, [1]),
  p28224: curveGroup("p28224", 30, [1]),
};
