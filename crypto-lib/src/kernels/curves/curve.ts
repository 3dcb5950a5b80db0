import type { Address } from "../wasm/assembler.js";
import type { Field } from "./field.js";
import type { Flag, Formula, Value } from "./formula.js";

/** The third coordinate, on every curve. */
export const Z = 2;

export type Coordinates = readonly Value[];
/** Where a result's coordinates will go. An operand may lie there too, so only the last products go there directly. */
export type Places = readonly Address[];

/** An encoding's number, and its prefix as a plain integer. */
export type Encoding = readonly [number: Value, ...prefix: Value[]];

/** A curve, as formulas that hold for all of its points, the identity included. */
export interface Curve extends Field {
  readonly q: bigint;
  readonly identity: readonly bigint[];
  /** The size of a stored coordinate's limbs, at most. */
  readonly size: number;
  /** The coordinates whose sign tells a point from its inverse. */
  readonly negated: readonly number[];
  /** A prefix and 32 bytes, highest first, as in SEC 1. Otherwise 32 bytes, lowest first. */
  readonly prefixed: boolean;
  /** The generator's encoding. */
  readonly sample: string;

  /** The form in which a point is the second operand of `add`. */
  ready(f: Formula, point: Coordinates, into: Places): Coordinates;
  readonly add: (f: Formula, point: Coordinates, ready: Coordinates, into: Places) => Coordinates;
  /** The same where the second point's Z is 1, and is not read. For a curve on which Z is never zero. */
  readonly addAffine?: Curve["add"];
  /** With `again`, only another doubling will read the result. */
  double(f: Formula, point: Coordinates, into: Places, again: boolean): Coordinates;
  equals(f: Formula, a: Coordinates, b: Coordinates): Flag;
  /** Takes a number below p, and the prefix. The flag says whether they are valid. */
  decode(f: Formula, number: Value, prefix: Value): [Coordinates, Flag];

  /** What `encodeWith` needs the inverse of. Many points share one inversion. */
  denominator(f: Formula, point: Coordinates): Value;
  /** The point's encoding, or if the curve has `encode`, its double's. For a zero denominator the inverse is zero. */
  encodeWith(f: Formula, point: Coordinates, inverse: Value): Encoding;
  /** For a curve where an inverse is not enough to encode the point itself. */
  encode?(f: Formula, point: Coordinates): Encoding;
}
