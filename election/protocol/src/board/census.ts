/** How many voters, and how many ballots that count, there are of each voter group and each weight. */
import type { Weighted } from "../secrecy/weights.js";

/** Who may vote in one voter group, and who has. */
export interface GroupTurnout {
  readonly group: string;
  voters: number;
  weight: number;
  /** The voters whose ballot counts, and their weight. */
  turnout: number;
  castWeight: number;
}

/** The voters who have one group and one weight. */
interface Cohort {
  readonly group: string;
  readonly weight: number;
  readonly ofGroup: GroupTurnout;
  voters: number;
  turnout: number;
}

export class Census {
  readonly #groups: ReadonlyMap<string, GroupTurnout>;
  readonly #cohorts: Cohort[] = [];
  readonly #cohortNumbers = new Map<string, number>();

  constructor(groups: readonly string[]) {
    this.#groups = new Map(groups.map((group) => [group, { group, voters: 0, weight: 0, turnout: 0, castWeight: 0 }]));
  }

  get groups(): readonly Readonly<GroupTurnout>[] {
    return [...this.#groups.values()];
  }

  /** The number of the cohort with this group and weight, which begins empty. */
  cohortFor(group: string, weight: number): number {
    const name = `${weight} ${group}`;
    const known = this.#cohortNumbers.get(name);
    if (known !== undefined) return known;
    const ofGroup = this.#groups.get(group);
    if (!ofGroup) throw new Error("The roll has a voter of no group.");
    this.#cohortNumbers.set(name, this.#cohorts.length);
    return this.#cohorts.push({ group: ofGroup.group, weight, ofGroup, voters: 0, turnout: 0 }) - 1;
  }

  cohortAt(number: number): Weighted {
    return this.#cohorts[number];
  }

  countVoter(number: number, sign: 1 | -1): void {
    const cohort = this.#cohorts[number];
    cohort.voters += sign;
    cohort.ofGroup.voters += sign;
    cohort.ofGroup.weight += sign * cohort.weight;
  }

  countBallot(number: number, sign: 1 | -1): void {
    const cohort = this.#cohorts[number];
    cohort.turnout += sign;
    cohort.ofGroup.turnout += sign;
    cohort.ofGroup.castWeight += sign * cohort.weight;
  }

  sum(field: Exclude<keyof GroupTurnout, "group">): number {
    return this.groups.reduce((sum, group) => sum + group[field], 0);
  }

  weightsOf(field: "voters" | "turnout"): Required<Weighted>[] {
    return this.#cohorts.flatMap(({ group, weight, [field]: count }) => (count > 0 ? { group, weight, count } : []));
  }
}
