/** The rules on weights need only how many voters of each group have each weight, which is little for any roll. */
export interface Rights {
  readonly weight: number;
  readonly group: string;
}

export interface Headcount extends Rights {
  readonly count: number;
}

export class Headcounts {
  readonly #byGroup = new Map<string, Map<number, number>>();

  add({ group, weight }: Rights): void {
    const weights = this.#byGroup.get(group) ?? new Map<number, number>();
    this.#byGroup.set(group, weights.set(weight, (weights.get(weight) ?? 0) + 1));
  }

  list(): Headcount[] {
    return [...this.#byGroup].flatMap(([group, weights]) =>
      [...weights].map(([weight, count]) => ({ group, weight, count })),
    );
  }
}

export function countRights(voters: Iterable<Rights>): Headcount[] {
  const counts = new Headcounts();
  for (const voter of voters) counts.add(voter);
  return counts.list();
}
