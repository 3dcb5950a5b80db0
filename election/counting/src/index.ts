export { COUNTING_METHODS, type MethodName } from "./methods.js";
export type { Decision, Place, Votes } from "./method.js";
export { neededOf, type Threshold } from "./threshold.js";
export type { Field, Order, RankedBallot, Round, Rounds, RoundsMethod, Seating, Tie } from "./seats.js";
