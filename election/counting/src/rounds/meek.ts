import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { flowOf, ONE } from "./meek-flow.js";
import { cutAtEqualRanks, cutsOf, flagsOf, type Papers } from "./papers.js";
import {
  afterElecting,
  conclude,
  isWalkover,
  keyOf,
  type Move,
  moveAmong,
  reachingQuota,
  seatsOf,
  type Stage,
  type Standing,
  sumOf,
  votesOf,
  wantedIn,
  without,
  workOfRound,
} from "./stage.js";

const OMEGA = 1000n;

const dividedRoundedUp = (a: bigint, b: bigint): bigint => (a + b - 1n) / b;

/** Step B.2.f. Rounding can leave an elected option just short of the quota, and it never keeps more than all. */
function nextKeepFactor(keep: number, due: bigint, total: bigint): number {
  if (total === 0n) return ONE;
  const one = BigInt(ONE);
  return Math.min(ONE, Number(dividedRoundedUp(dividedRoundedUp(BigInt(keep) * due, one) * one, total)));
}

/** The first round under the Proportional Representation Foundation's reference rule, whose steps are named below. */
export function startMeek(field: Field, running: readonly number[], cast: Papers): Steps<Stage> {
  const isWanted = wantedIn(field, cast);
  // Another order of exclusions ends its iterations elsewhere, by about omega and a last decimal of each ballot.
  const blur = 10n * (OMEGA + BigInt(cast.all.reduce((sum, { weight }) => sum + weight, 0)));

  function* stageOf(before: Standing, uncut: Papers, startingKeep: readonly number[], isWide: boolean): Steps<Stage> {
    yield workOfRound(field, cast);
    const sharing = without([...new Set(before.winners)], before.continuing);
    const seats = sharing.map((option) => BigInt(seatsOf(before.winners, option)));
    const papers = cutAtEqualRanks(uncut, before.continuing, { sharing });
    const keep = [...startingKeep];

    function* iterate(): Steps<{ totals: bigint[]; quota: bigint; elected: number[]; surplus: bigint }> {
      const { paths, flow } = flowOf(
        papers,
        flagsOf(field.options, before.continuing),
        flagsOf(field.options, sharing),
      );
      yield 20 * paths;
      const isLast = isWalkover(field, before);
      for (let previous: bigint | undefined; ;) {
        yield 2 * paths + 50 * field.options;
        const totals = flow(keep);
        // B.2.b.
        const quota = sumOf(totals) / BigInt(field.seats + 1) + 1n;
        // B.2.c. Only rounding can bring more to the quota than there are seats, and then step B.3 decides among them.
        const reaching = reachingQuota(field, before, totals, isWide ? quota + blur : quota);
        const elected = before.winners.length + reaching.length > field.seats ? [] : reaching;
        // B.2.d.
        const excess = sumOf(sharing.map((option, at) => totals[option] - seats[at] * quota));
        const surplus = excess > 0n ? excess : 0n;
        // B.2.e.
        if (isLast || elected.length > 0 || surplus < OMEGA || (previous !== undefined && surplus >= previous))
          return { totals, quota, elected, surplus };
        previous = surplus;
        for (const [at, option] of sharing.entries())
          keep[option] = nextKeepFactor(keep[option], seats[at] * quota, totals[option]);
      }
    }

    const { totals, quota, elected, surplus } = yield* iterate();
    const standing = afterElecting(field, before, elected);
    const votes = votesOf(field, standing, totals, quota);
    const margin = surplus + BigInt(field.seats + 2) * blur;
    const transfer: Move | undefined =
      elected.length > 0 ? { kind: "surplus", ways: [without(elected, standing.continuing)], level: [] } : undefined;
    // B.3.
    const tolerance = isWide ? margin : surplus;
    const end = conclude(field, standing, { votes, isWanted, transfer }, (among) =>
      moveAmong("excluded", among, votes, { tolerance }),
    );
    return {
      ...end,
      ...{ totals, votes, quota, elected, papers, margin },
      valueOf: () => ONE,
      next: (leaving, wide) =>
        stageOf({ ...standing, continuing: without(standing.continuing, leaving) }, papers, keep, wide),
      key: () => keyOf(end, end.move, isWide ? "" : keep, cutsOf(papers)),
    };
  }
  return stageOf({ winners: [], continuing: running }, cast, Array<number>(field.options).fill(ONE), false);
}
