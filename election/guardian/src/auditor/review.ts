/** What a guardian is shown before it signs the closed board. */
import { traitsOf, type ElectionState } from "@ostrakon/protocol";
import type { Fact, Notice } from "../messages.js";

export interface BoardReview {
  /** The hash of the closing entry. */
  readonly hash: string;
  readonly facts: readonly Fact[];
  readonly warnings: readonly Notice[];
}

/** Among fewer ballots than this, the result can show how somebody voted. */
const SMALL_TURNOUT = 5;

/** How many ballots those of voter group `i` are hidden among. Each group is shuffled apart, and sums go by contest. */
function anonymitySetOf({ setup: { manifest }, groups }: ElectionState, i: number): number {
  if (traitsOf(manifest).tally === "shuffled") return groups[i].turnout;
  const turnoutIn = (contest: string): number =>
    groups.reduce((sum, { turnout }, j) => sum + (manifest.voterGroups[j].contests.includes(contest) ? turnout : 0), 0);
  return Math.min(...manifest.voterGroups[i].contests.map(turnoutIn));
}

export function reviewOf(state: ElectionState, hash: string): BoardReview {
  const { setup, groups, turnout, castWeight, totalWeight, changes } = state;
  const { timezone: timeZone, voterGroups, languages, maxWeight } = setup.manifest;
  const rolls = changes.filter((change) => change.kind === "roll");
  const [added, weight, replaced] = (["added", "weight", "replaced"] as const).map((field) =>
    rolls.reduce((sum, roll) => sum + roll[field], 0),
  );
  const closes = { instant: state.closes, timeZone };
  const closed = { instant: changes.find(({ kind }) => kind === "close")?.time ?? state.closes, timeZone };
  const planned = { instant: setup.manifest.closes, timeZone };
  const weighted = maxWeight > 1;
  const grouped = groups.length > 1;
  const named = groups.map((group, i) => ({
    ...group,
    name: voterGroups[i].name?.[languages[0]] ?? voterGroups[i].id,
  }));

  const facts: Fact[] = [
    { code: "turnout", params: { turnout, voters: state.voters.length, weighted, castWeight, weight: totalWeight } },
    ...(grouped ? named : []).map((group): Fact => ({ code: "group-turnout", params: { ...group, weighted } })),
    { code: "voters-added", params: { added, weighted: weighted && added > 0, weight } },
    { code: "codes-replaced", params: { replaced } },
    { code: "closed", params: { time: closed } },
  ];
  if (closes.instant !== planned.instant) facts.push({ code: "extended", params: { from: planned, to: closes } });

  const warnings = named
    .filter((group, i) => group.turnout > 0 && anonymitySetOf(state, i) < SMALL_TURNOUT)
    .map((group): Notice => ({ code: "small-turnout", params: { turnout: group.turnout, name: group.name, grouped } }));
  if (closed.instant < closes.instant) warnings.push({ code: "closed-early", params: { closes } });
  // Notes stay on one device, so only the guardian knows of a signature on another.
  warnings.push({ code: "one-closed-board", params: {} });
  return { hash, facts, warnings };
}
