/** A share of some total that must be reached or passed, such as a majority of two thirds. */
export interface Threshold {
  readonly bound: "at-least" | "more-than";
  readonly numerator: number;
  readonly denominator: number;
}

/** The least whole number that meets the threshold's share of `total`. */
export function neededOf({ bound, numerator, denominator }: Threshold, total: number): number {
  // The product can pass 2^53.
  const [scaled, divisor] = [BigInt(total) * BigInt(numerator), BigInt(denominator)];
  return Number(bound === "more-than" ? scaled / divisor + 1n : (scaled + divisor - 1n) / divisor);
}
