/** What is never decrypted (docs/counting.md, "What is withheld"). */
import type { Contest, Manifest2 } from "../manifest/manifest.js";
import { outcomeRowsOf, type OutcomeRow } from "./outcome-rows.js";
import type { Withheld } from "./shapes.js";
import { areCovered, headCount, totalWeight, weightsByContest, type Weighted } from "./weights.js";

const MAX_ROWS_OF_A_MOTION = 50_000;
/** The box, each guardian and each verifier hold all motions' rows in memory. */
const MAX_ROWS_IN_ALL = 250_000;
/** A lower turnout can need more rows, as when it is even and so allows a tie. */
const ROOM_AT_CLOSE = 4;
/** A roll that is covered this many times over is still covered when few of it vote. */
const ROLL_COVER = 10;

type Rules = Pick<Manifest2, "contests" | "voterGroups" | "minimumBallots" | "weightedTotals">;

/** How many rows a motion's outcome may take if the whole roll votes. */
export function outcomeRowLimitOf({ contests }: Pick<Rules, "contests">): number {
  const motions = contests.filter(({ type }) => type === "yes-no").length;
  return Math.min(MAX_ROWS_OF_A_MOTION, Math.floor(MAX_ROWS_IN_ALL / motions));
}

/** What the count may show of one contest. */
export interface Disclosure {
  readonly contest: Contest;
  readonly ballots: number;
  /** Undefined if the contest's counts are published. */
  readonly withheld?: Withheld[string];
  /** Present if the contest gives its outcome in place of its counts. */
  readonly outcomeRows?: readonly OutcomeRow[];
}

/** `voted` are those of the `roll` whose ballot counts. */
export function disclosuresOf(rules: Rules, roll: Iterable<Weighted>, voted: Iterable<Weighted>): Disclosure[] {
  const [eligibleIn, castIn] = [weightsByContest(rules, roll), weightsByContest(rules, voted)];
  return rules.contests.map((contest) => {
    const cast = castIn(contest);
    const ballots = headCount(cast);
    if (ballots < rules.minimumBallots) return { contest, ballots, withheld: "too-few-ballots" };
    if (rules.weightedTotals === "always" || areCovered(contest, cast, rules.minimumBallots))
      return { contest, ballots };
    const outcomeRows =
      contest.type === "yes-no"
        ? outcomeRowsOf(contest, cast, totalWeight(eligibleIn(contest)), ROOM_AT_CLOSE * outcomeRowLimitOf(rules))
        : undefined;
    return { contest, ballots, withheld: "weights", outcomeRows };
  });
}

export const withheldIn = (disclosures: readonly Disclosure[]): Withheld =>
  Object.fromEntries(disclosures.flatMap(({ contest, withheld }) => (withheld ? [[contest.id, withheld]] : [])));

/** The contests that this roll's weights may leave without any result. Nobody should learn of that only after the vote. */
export function findEndangeredContests(rules: Rules, roll: Iterable<Weighted>): Contest[] {
  const { minimumBallots, weightedTotals } = rules;
  // With a minimum of one, every ballot covers its own weight.
  if (weightedTotals === "always" || minimumBallots === 1) return [];
  const weightsIn = weightsByContest(rules, roll);
  return rules.contests.filter((contest) => {
    const weights = weightsIn(contest);
    if (weights.size <= 1 || areCovered(contest, weights, ROLL_COVER * minimumBallots)) return false;
    return (
      contest.type !== "yes-no" || !outcomeRowsOf(contest, weights, totalWeight(weights), outcomeRowLimitOf(rules))
    );
  });
}
