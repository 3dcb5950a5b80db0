/** A way to do some work, with its cost in multiplications. */
export interface Costed {
  readonly cost: number;
}

export const cheapest = <T extends Costed>(candidates: readonly T[]): T =>
  candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best));

/** The most bits in a digit that is looked up in constant time. */
export const MAX_SECRET_WIDTH = 7;

export const widthsUpTo = (most: number): number[] => Array.from({ length: most }, (_, i) => i + 1);
