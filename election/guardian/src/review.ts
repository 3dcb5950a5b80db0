/** What a guardian is shown before it signs the closed board. */
import { timeInWords } from "@ostrakon/intl";
import { schemeOf, type ElectionState, type GroupTurnout } from "@ostrakon/protocol";

export interface BoardReview {
  /** Of the closing entry. */
  readonly hash: string;
  readonly facts: readonly (readonly [string, string])[];
  readonly warnings: readonly string[];
}

/** Fewer ballots than this hide little among each other. */
const SMALL_TURNOUT = 5;

/** Notes stay on one device, so only the guardian knows of a signature on another. */
const ONE_BOARD =
  "If you have signed a closed board of this election before, on any device, stop unless this is the same hash.";

/** Among how many ballots those of voter group `i` are hidden. Lists are shuffled group by group; sums go by contest. */
function crowdOf({ setup: { manifest }, groups }: ElectionState, i: number): number {
  if (schemeOf(manifest).tally === "shuffled") return groups[i].turnout;
  const turnoutIn = (contest: string): number =>
    groups.reduce((sum, { turnout }, j) => sum + (manifest.voterGroups[j].contests.includes(contest) ? turnout : 0), 0);
  return Math.min(...manifest.voterGroups[i].contests.map(turnoutIn));
}

export function reviewOf(state: ElectionState, hash: string): BoardReview {
  const { setup, groups, castWeight, closes, changes } = state;
  const { timezone, voterGroups, languages, maxWeight } = setup.manifest;
  const rolls = changes.filter((change) => change.kind === "roll");
  const [added, addedWeight, replaced] = (["added", "weight", "replaced"] as const).map((field) =>
    rolls.reduce((sum, roll) => sum + roll[field], 0),
  );
  const closedAt = changes.find(({ kind }) => kind === "close")?.time ?? closes;
  const at = (time: string): string => timeInWords(time, timezone);
  const weighted = maxWeight > 1;
  const nameOf = (i: number): string => voterGroups[i].name?.[languages[0]] ?? voterGroups[i].id;
  const turnoutOf = ({ turnout, voters, castWeight, weight }: Omit<GroupTurnout, "group">): string =>
    `${turnout} of ${voters} voters${weighted ? `, with a weight of ${castWeight} of ${weight}` : ""}`;
  const several = groups.length > 1;

  const facts: [string, string][] = [
    [
      "Turnout",
      turnoutOf({ turnout: state.turnout, voters: state.voters.length, castWeight, weight: state.totalWeight }),
    ],
    ...(several ? groups : []).map((group, i): [string, string] => [`Group ${nameOf(i)}`, turnoutOf(group)]),
    ["Voters added after opening", `${added}${weighted && added > 0 ? `, with a weight of ${addedWeight}` : ""}`],
    ["Codes replaced after opening", String(replaced)],
    ["Closed", at(closedAt)],
  ];
  if (closes !== setup.manifest.closes) facts.push(["Extended", `from ${at(setup.manifest.closes)} to ${at(closes)}`]);

  const warnings = groups.flatMap(({ turnout }, i) =>
    turnout > 0 && crowdOf(state, i) < SMALL_TURNOUT
      ? [`Only ${turnout} voted${several ? ` in the group ${nameOf(i)}` : ""}. The result may show how they voted.`]
      : [],
  );
  if (closedAt < closes) warnings.push(`The officer closed early. Voters were told that they had until ${at(closes)}.`);
  return { hash, facts, warnings: [...warnings, ONE_BOARD] };
}
