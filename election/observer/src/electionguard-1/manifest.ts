/** What the manifest demands of ballots and tallies. */
import { range } from "@ostrakon/crypto-lib";
import { demand, quote, type Place, type Reason } from "./fault.js";
import { MAX_OPTIONS } from "./limits.js";
import { contestHash, manifestHash, optionHash } from "./manifest-hash.js";
import type { ContestJson, ManifestJson, OptionJson, Phrases } from "./manifest-shape.js";

/** A contest or an option, as ballots and the encrypted tally must describe it. */
export interface Description {
  readonly id: string;
  readonly order: number;
  readonly hash: bigint;
}

export interface Option extends Description {
  readonly placeholder: boolean;
  /** The candidate's name, which no hash covers. */
  readonly name: string | undefined;
}

export interface Contest extends Description {
  readonly name: string;
  readonly district: string;
  /** The selection limit L, which every ballot's selections add up to. */
  readonly limit: number;
  readonly options: readonly Option[];
  /** The options, and then the placeholders. */
  readonly selections: readonly Option[];
}

/** Lists are in sequence order, which is the order in which a ballot's hashes take them. */
export interface Manifest {
  readonly title: string;
  readonly hash: bigint;
  readonly contests: readonly Contest[];
  /** Undefined for a style that the manifest does not have. */
  contestsOf(style: string): readonly Contest[] | undefined;
}

export const idsOf = (items: readonly { readonly id: string }[]): string[] => items.map(({ id }) => id);

export function demandDescribes(
  json: { sequence_order: number; description_hash: bigint },
  item: Description,
  place: Place,
  reason: Reason,
): void {
  const same = json.sequence_order === item.order && json.description_hash === item.hash;
  demand(same, place, reason, "The sequence_order or the description_hash is not the manifest's.");
}

const firstPhrase = (phrases?: Phrases | null): string | undefined => phrases?.text.at(0)?.value;

function demandDistinct(values: readonly (string | number)[], place: Place, what: string): void {
  const seen = new Set<string | number>();
  for (const value of values) {
    if (seen.has(value)) throw place.fault("ambiguous-manifest", `Two ${what} ${quote(String(value))}.`);
    seen.add(value);
  }
}

function inSequence<T extends Description>(items: T[], place: Place, what: string): T[] {
  const orders = items.map(({ order }) => order);
  demandDistinct(idsOf(items), place, `${what} have the id`);
  demandDistinct(orders, place, `${what} have the sequence_order`);
  return items.sort((a, b) => a.order - b.order);
}

function placeholdersOf({ object_id: id, number_elected, ballot_selections }: ContestJson): OptionJson[] {
  const highest = ballot_selections.reduce((most, option) => Math.max(most, option.sequence_order), 0);
  return range(number_elected).map((i) => {
    const n = highest + 1 + i;
    return { object_id: `${id}-${n}-placeholder`, sequence_order: n, candidate_id: `${id}-${n}-candidate` };
  });
}

function contestOf(json: ContestJson, names: ReadonlyMap<string, string | undefined>, place: Place): Contest {
  const optionOf = (option: OptionJson, placeholder: boolean): Option => ({
    id: option.object_id,
    order: option.sequence_order,
    hash: optionHash(option),
    placeholder,
    name: names.get(option.candidate_id),
  });
  const all = [
    ...json.ballot_selections.map((option) => optionOf(option, false)),
    ...placeholdersOf(json).map((option) => optionOf(option, true)),
  ];
  const selections = inSequence(all, place.within("contest", json.object_id), "options");
  return {
    id: json.object_id,
    order: json.sequence_order,
    hash: contestHash(json),
    name: json.name,
    district: json.electoral_district_id,
    limit: json.number_elected,
    options: selections.filter(({ placeholder }) => !placeholder),
    selections,
  };
}

export function manifestOf(json: ManifestJson, place: Place): Manifest {
  const size = json.contests.reduce((sum, each) => sum + each.ballot_selections.length + each.number_elected, 0);
  demand(size <= MAX_OPTIONS, place, "too-large", `It has more than ${MAX_OPTIONS} options and placeholders.`);

  const names = new Map(json.candidates.map(({ object_id, name }) => [object_id, firstPhrase(name)]));
  const unsorted = json.contests.map((contest) => contestOf(contest, names, place));
  const contests = inSequence(unsorted, place, "contests");
  const styleIds = json.ballot_styles.map((style) => style.object_id);
  demandDistinct(styleIds, place, "ballot styles have the id");
  const styles = new Map(json.ballot_styles.map((style) => [style.object_id, new Set(style.geopolitical_unit_ids)]));
  return {
    title: firstPhrase(json.name) ?? json.election_scope_id,
    hash: manifestHash(json),
    contests,
    contestsOf(style) {
      const units = styles.get(style);
      return units && contests.filter(({ district }) => units.has(district));
    },
  };
}
