import type { CountingMethod, Decision, Place, Votes } from "./method.js";

/** The options with the most votes fill the seats. */
function plurality({ totals, seats, needed, isDecisive }: Votes): Decision {
  const outcomeOf = (votes: number): Place["outcome"] => {
    if (!isDecisive || votes < needed || totals.filter((other) => other > votes).length >= seats) return "lost";
    return totals.filter((other) => other >= votes).length <= seats ? "won" : "tied";
  };
  const places = totals
    .map((votes, option) => ({ option, outcome: outcomeOf(votes) }))
    .sort((a, b) => totals[b.option] - totals[a.option]);
  const filled = places.filter(({ outcome }) => outcome !== "lost").length;
  return { verdict: "ranked", places, openSeats: Math.max(0, seats - filled) };
}

/** The options are yes and no. Yes needs more votes than no, and the required majority. */
function motion({ totals: [yes, no], needed, isDecisive }: Votes): Decision {
  const verdict = !isDecisive || yes < needed || yes < no ? "rejected" : yes === no ? "tied" : "accepted";
  // No does not win when yes only misses its majority.
  const places = [verdict === "accepted", isDecisive && no > yes].map((hasWon, option): Place => {
    return { option, outcome: verdict === "tied" ? "tied" : hasWon ? "won" : "lost" };
  });
  return { verdict, places, openSeats: 0 };
}

export const COUNTING_METHODS = { plurality, motion } satisfies Record<string, CountingMethod>;
export type MethodName = keyof typeof COUNTING_METHODS;
