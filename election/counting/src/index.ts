export { COUNTING_METHODS, type MethodName } from "./methods.js";
export type { Decision, Place, Votes } from "./method.js";
export { neededOf, type Threshold } from "./threshold.js";
export type { Field, Order, RankedBallot, Round, Rounds, RoundsMethod, Seating, Tie } from "./seats.js";
export { countRounds } from "./rounds/count.js";
export { orderBySchulze, pairsOf } from "./schulze.js";
export { orderByMajorityJudgment, orderByTotals } from "./grades.js";
export type { Blt } from "./blt/file.js";
export { writeBlt } from "./blt/write.js";
