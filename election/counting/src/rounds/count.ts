import { runningIn } from "../field.js";
import { distinctRankings } from "../rankings.js";
import type { Field, RankedBallot, Round, Rounds, RoundsMethod, Seating } from "../seats.js";
import { finish, type Steps } from "../steps.js";
import { startInstantRunoff } from "./instant-runoff.js";
import { startMeek } from "./meek.js";
import { type Papers, papersOf } from "./papers.js";
import { startScottish } from "./scottish.js";
import { seatsOf, type Stage, sumOf } from "./stage.js";
import { BUDGET, type Prospects } from "./tie-search.js";
import { tieSettler } from "./ties.js";

interface Rules {
  readonly decimals: number;
  readonly start: (field: Field, running: readonly number[], papers: Papers) => Steps<Stage>;
}

const RULES: Record<RoundsMethod, Rules> = {
  irv: { decimals: 0, start: startInstantRunoff },
  stv: { decimals: 5, start: startScottish },
  meek: { decimals: 9, start: startMeek },
};

function decimalOf(units: bigint, decimals: number): string {
  const digits = String(units).padStart(decimals + 1, "0");
  return decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

function seatingOf(winners: readonly number[], { least, most }: Prospects): Seating {
  const further = least.flatMap((seats, option) => Array<number>(seats - seatsOf(winners, option)).fill(option));
  return { elected: [...winners, ...further], tied: [...most.keys()].filter((at) => most[at] > least[at]) };
}

/** With any budget for the searches through ties, so that tests reach its end with few ballots. */
export function* countWithBudget(
  method: RoundsMethod,
  field: Field,
  ballots: readonly RankedBallot[],
  budget: number,
): Steps<Rounds> {
  if (method === "irv" && field.seats !== 1) throw new RangeError("An instant run-off fills one seat.");
  const { decimals, start } = RULES[method];
  const running = runningIn(field);
  const rankings = yield* distinctRankings(field.options, ballots, field.withdrawn);
  const valid = rankings.reduce((sum, { weight }) => sum + weight, 0);
  const settle = tieSettler(field, budget);
  const rounds: Round[] = [];

  let stage = yield* start(field, running, papersOf(rankings));
  if (sumOf(stage.totals) === 0n) return { elected: [], tied: [], valid, rounds };
  for (;;) {
    const { move, winners } = stage;
    const round: Round = {
      totals: stage.totals.map((total) => decimalOf(total, decimals)),
      exhausted: decimalOf(BigInt(valid) * 10n ** BigInt(decimals) - sumOf(stage.totals), decimals),
      quota: decimalOf(stage.quota, decimals),
      elected: stage.elected,
      remaining: stage.remaining,
      excluded: [],
      surplus: [],
    };
    if (!move) return { elected: winners, tied: [], valid, rounds: [...rounds, round] };

    let [way] = move.ways;
    let tie: Round["tie"] = move.level.length > 1 ? { options: move.level, by: "earlier-round" } : undefined;
    if (move.ways.length > 1) {
      const settlement = yield* settle(stage, move);
      tie = { options: move.ways.flat(), by: settlement.by };
      if (settlement.by === "unsettled")
        return { ...seatingOf(winners, settlement.prospects), valid, rounds: [...rounds, { ...round, tie }] };
      way = settlement.way;
    }
    rounds.push({ ...round, [move.kind]: way, ...(tie && { tie }) });
    stage = yield* stage.next(way, false);
  }
}

/** `countRounds` for a caller that must stay responsive, and can pause at any yield. */
export const countRoundsInSteps = (
  method: RoundsMethod,
  field: Field,
  ballots: readonly RankedBallot[],
): Steps<Rounds> => countWithBudget(method, field, ballots, BUDGET);

/** Counts rankings in rounds (docs/methods.md). The order and the grouping of the ballots make no difference. */
export const countRounds = (method: RoundsMethod, field: Field, ballots: readonly RankedBallot[]): Rounds =>
  finish(countRoundsInSteps(method, field, ballots));
