import type { Round, Tie } from "@ostrakon/counting";
import type { tabulateBallots } from "@ostrakon/protocol";

export type Count = ReturnType<typeof tabulateBallots>;

type Names = readonly string[];
type ByName<T> = Record<string, T>;

interface RoundJson extends Pick<Round, "exhausted" | "quota"> {
  readonly totals: ByName<string>;
  readonly elected: Names;
  readonly remaining: Names;
  readonly excluded: Names;
  readonly surplus: Names;
  readonly tie?: { readonly options: Names; readonly by: Tie["by"] };
}

interface CountJson {
  readonly method: Count["method"];
  readonly seats: number;
  readonly candidates: Names;
  readonly withdrawn: Names;
  readonly reopen?: string;
  readonly lot?: Names;
  readonly elected: Names;
  readonly tied: Names;
  readonly rounds: readonly RoundJson[];
  /** Only for a count in rounds. */
  readonly valid?: number;
  /** The rest is only for Schulze's method. */
  readonly places?: readonly Names[];
  readonly drawn?: Names;
  readonly pairs?: ByName<ByName<number>>;
  readonly strengths?: ByName<ByName<number>>;
}

/** The count with names in place of numbers (docs/recounting.md, "JSON"). No two names are the same. */
export function countJson(count: Count, names: Names): CountJson {
  const named = (options: readonly number[]): string[] => options.map((option) => names[option]);
  // Unlike an assignment, this makes a field of the name __proto__.
  const byName = <T>(values: readonly T[]): ByName<T> =>
    Object.fromEntries(values.map((value, option) => [names[option], value]));
  const roundJson = (round: Round): RoundJson => ({
    ...round,
    totals: byName(round.totals),
    elected: named(round.elected),
    remaining: named(round.remaining),
    excluded: named(round.excluded),
    surplus: named(round.surplus),
    tie: round.tie && { ...round.tie, options: named(round.tie.options) },
  });

  const { seats, withdrawn, reopen, lot } = count.field;
  const common = {
    method: count.method,
    seats,
    candidates: names,
    withdrawn: named(withdrawn),
    reopen: reopen === undefined ? undefined : names[reopen],
    lot: lot && named(lot),
    elected: named(count.elected),
    tied: named(count.tied),
  };
  if (count.method !== "schulze") return { ...common, valid: count.valid, rounds: count.rounds.map(roundJson) };
  return {
    ...common,
    rounds: [],
    places: count.places.map(named),
    drawn: named(count.drawn),
    pairs: byName(count.pairs.map(byName)),
    strengths: byName(count.strengths.map(byName)),
  };
}
