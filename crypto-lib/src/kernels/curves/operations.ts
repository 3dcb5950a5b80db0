/**
 * Arguments are addresses, unless they are said to be others. A cell holds a point in each lane, and a lane's own address is
 * its cell's plus 0 or 8. A sign is 0, or -1 for the inverse.
 */
export interface Operations {
  readonly ready: (to: number, point: number) => void;
  readonly add: (to: number, point: number, ready: number) => void;
  readonly double: (to: number, point: number) => void;
  /** A doubling whose result only another doubling can read. */
  readonly doubleAgain: (to: number, point: number) => void;
  readonly gather: (to: number, lane0: number, lane1: number, sign0: number, sign1: number) => void;
  readonly scatter: (lane0: number, lane1: number, from: number) => void;
  /** Reads every cell from `table` up to `end`, and keeps for each lane the one that is `offset` bytes in. */
  readonly scan: (
    to: number,
    table: number,
    end: number,
    offset0: number,
    offset1: number,
    sign0: number,
    sign1: number,
  ) => void;
  /** These three leave out the Z of a table's entry. Only a curve with `addAffine` has them. */
  readonly addAffine: Operations["add"];
  /** Reads entries that `pack` in combs.ts has written. */
  readonly gatherPacked: Operations["gather"];
  readonly scanAffine: Operations["scan"];
  /** A flag is written as the element 0 or 1. */
  readonly equals: (flag: number, a: number, b: number) => void;
  readonly decode: (to: number, flag: number, encoding: number) => void;
  /** An encoding is two elements: the canonical number, and the prefix. */
  readonly encode: (encoding: number, point: number) => void;
  /** Writes two elements: the denominator with 1 in place of 0, and the factor 0 or 1 that undoes this. */
  readonly denominator: (to: number, point: number) => void;
  readonly encodeWith: (encoding: number, point: number, inverse: number) => void;
  /** `to` must not be `b`. */
  readonly multiply: (to: number, a: number, b: number) => void;
  readonly invert: (to: number, a: number) => void;
}
