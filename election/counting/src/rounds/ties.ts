import type { Field } from "../seats.js";
import type { Steps } from "../steps.js";
import { boundsOf } from "./bounds.js";
import type { Move, Stage } from "./stage.js";
import { isDecided, isIdleTie, type Prospects, tieSearch } from "./tie-search.js";

export type Settlement =
  | { readonly by: "lot" | "no-effect"; readonly way: readonly number[] }
  | { readonly by: "unsettled"; readonly prospects: Prospects };

function byLot(lot: readonly number[], { kind, ways }: Move): readonly number[] {
  const luckiestFirst = ways.toSorted(([a], [b]) => lot.indexOf(a) - lot.indexOf(b));
  return luckiestFirst[kind === "surplus" ? 0 : ways.length - 1];
}

/** Settles, one after another, those ties of one count that its method leaves open. */
export function tieSettler(field: Field, budget: number): (stage: Stage, move: Move) => Steps<Settlement> {
  const exact = tieSearch(field, budget, false);
  let areWinnersKnown = false;

  return function* settle(stage, move) {
    if (field.lot) return { by: "lot", way: byLot(field.lot, move) };
    const noEffect = { by: "no-effect", way: move.ways[0] } as const;
    if (areWinnersKnown || isIdleTie(field, stage)) return noEffect;

    const found = yield* exact.from(stage);
    const prospects = found ?? (yield* tieSearch(field, budget, true).from(stage)) ?? (yield* boundsOf(field, stage));
    areWinnersKnown = isDecided(prospects);
    if (areWinnersKnown) return noEffect;
    if (!found) return { by: "unsettled", prospects };
    // The rounds go on to the tie that matters, or readers would be told that the count hangs on two stragglers.
    for (const way of move.ways) {
      const after = yield* exact.from(yield* stage.next(way, false));
      if (JSON.stringify(after) !== JSON.stringify(found)) return { by: "unsettled", prospects };
    }
    return noEffect;
  };
}
