/** What a guardian is shown before it signs the closed board. The review is the defence against a dishonest office. */
import type { Problem as Deed } from "@ostrakon/locales/changes";
import { countUncheckedBallots, fingerprintOf, traitsOf, type Change, type ElectionState } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import { explainChange } from "@ostrakon/protocol/verification";
import type { Promises } from "../key-holder.js";
import type { Fact, Notice } from "../messages.js";

export interface BoardReview {
  readonly hash: string;
  readonly facts: readonly Fact[];
  /** What else the office has done, in the sentences of the catalogue `changes`. */
  readonly deeds: readonly Deed[];
  readonly warnings: readonly Notice[];
}

/** Among fewer ballots than this, the result can show how somebody voted. */
const SMALL_TURNOUT = 5;

/** The facts and the warnings sum these up. */
const SUMMED_UP: readonly Change["kind"][] = ["open", "roll", "extension", "pages", "stop", "close", "round"];

/** How many ballots those of voter group `i` are hidden among, in the contests that are decrypted. */
function anonymitySetOf({ setup: { manifest }, groups, withheld = {} }: ElectionState, i: number): number {
  if (manifest.format === 1 && traitsOf(manifest).tally === "shuffled") return groups[i].turnout;
  const turnoutIn = (contest: string): number =>
    groups.reduce((sum, { turnout }, j) => sum + (manifest.voterGroups[j].contests.includes(contest) ? turnout : 0), 0);
  return Math.min(...manifest.voterGroups[i].contests.filter((id) => !Object.hasOwn(withheld, id)).map(turnoutIn));
}

function secrecyFactsOf({ setup: { manifest }, withheld = {} }: ElectionState): Fact[] {
  if (manifest.format === 1) return [];
  const { minimumBallots: minimum, weightedTotals, maxWeight, contests, languages } = manifest;
  const titles = contests.filter(({ id }) => Object.hasOwn(withheld, id)).map(({ title }) => title[languages[0]]);
  const facts: Fact[] = [
    { code: "secrecy", params: { minimum, always: maxWeight > 1 && weightedTotals === "always" } },
  ];
  return titles.length > 0 ? [...facts, { code: "withheld", params: { titles: titles.join(" · ") } }] : facts;
}

export function reviewOf(state: ElectionState, hash: string, { isIncomplete }: Promises): BoardReview {
  const { setup, election, groups, turnout, castWeight, totalWeight, changes, guardianNames } = state;
  const { manifest } = setup;
  const { timezone: timeZone, voterGroups, languages, maxWeight } = manifest;
  const rolls = changes.filter((change) => change.kind === "roll");
  const [added, weight, replaced, removed] = (["added", "weight", "replaced", "removed"] as const).map((field) =>
    rolls.reduce((sum, roll) => sum + (roll[field] ?? 0), 0),
  );
  const annulled = changes.reduce((sum, change) => sum + (("annulled" in change && change.annulled) || 0), 0);
  const zoned = (instant: string) => ({ instant, timeZone });
  const ended = changes.find(({ kind }) => kind === "stop" || kind === "close")?.time ?? state.closes;
  const weighted = maxWeight > 1;
  const grouped = groups.length > 1;
  const named = groups.map((group, i) => ({
    ...group,
    name: voterGroups[i].name?.[languages[0]] ?? voterGroups[i].id,
  }));

  const facts: Fact[] = [
    { code: "fingerprint", params: { fingerprint: formatHash(election ? fingerprintOf(election) : "") } },
    { code: "turnout", params: { turnout, voters: state.eligibleCount, weighted, castWeight, weight: totalWeight } },
    ...(grouped ? named : []).map((group): Fact => ({ code: "group-turnout", params: { ...group, weighted } })),
    { code: "voters-added", params: { added, weighted: weighted && added > 0, weight } },
    { code: "codes-replaced", params: { replaced } },
    { code: "voters-removed", params: { removed } },
    { code: "ballots-annulled", params: { annulled } },
    ...secrecyFactsOf(state),
    { code: "closed", params: { time: zoned(ended) } },
  ];
  if (state.closes !== manifest.closes)
    facts.push({ code: "extended", params: { from: zoned(manifest.closes), to: zoned(state.closes) } });
  const deeds = changes
    .filter(({ kind }) => !SUMMED_UP.includes(kind))
    .flatMap((change) => explainChange(change, manifest, guardianNames));

  const warnings = named
    .filter((group, i) => group.turnout > 0 && anonymitySetOf(state, i) < SMALL_TURNOUT)
    .map((group): Notice => ({ code: "small-turnout", params: { turnout: group.turnout, name: group.name, grouped } }));
  if (annulled > 0) warnings.push({ code: "ask-about-annulments", params: { annulled } });
  const unchecked = countUncheckedBallots(state);
  if (unchecked > 0) warnings.push({ code: "ask-about-revocations", params: { unchecked } });
  if (changes.some(({ kind }) => kind === "waiver")) warnings.push({ code: "ask-about-waiver", params: {} });
  if (ended < state.closes) warnings.push({ code: "closed-early", params: { closes: zoned(state.closes) } });
  // Notes stay on one device, so only the guardian knows of a signature on another.
  warnings.push({ code: isIncomplete ? "confirm-close-first" : "one-closed-board", params: {} });
  return { hash, facts, deeds, warnings };
}
