import { indicesUpTo } from "./rankings.js";
import type { Field } from "./seats.js";

/** The options that are not withdrawn. Throws if the field is not such as its type promises. */
export function runningIn({ options, seats, withdrawn, lot }: Field): number[] {
  if (!Number.isInteger(seats) || seats < 1) throw new RangeError("A count fills at least one seat.");
  const running = indicesUpTo(options).filter((option) => !withdrawn.includes(option));
  if (lot && !running.every((option) => lot.includes(option))) throw new RangeError("The lot leaves out an option.");
  return running;
}
