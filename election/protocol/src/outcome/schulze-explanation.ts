/** Chooses the sentences of the catalogue `outcome` that say why an option wins by Schulze's method. */
import type { Problem as Sentence } from "@ostrakon/locales/outcome";
import type { SchulzeTabulation } from "./tabulation.js";

/** The options on a shortest of the strongest chains of wins from one to another, without the first. */
function chainOf({ pairs, strengths, places }: SchulzeTabulation, from: number, to: number): number[] {
  const chains = new Map<number, number[]>([[from, []]]);
  for (const [i, chain] of chains) {
    for (const j of places.flat())
      if (!chains.has(j) && pairs[i][j] > pairs[j][i] && pairs[i][j] >= strengths[from][to])
        chains.set(j, [...chain, j]);
  }
  return chains.get(to) ?? [];
}

/** The worst defeat of a winner that a cycle has overturned, if there is one. */
function explainCycle(tabulation: SchulzeTabulation, winner: number, names: readonly string[]): Sentence[] {
  const { pairs, strengths, places } = tabulation;
  const rival = places
    .flat()
    .filter((j) => pairs[j][winner] > pairs[winner][j] && strengths[winner][j] > strengths[j][winner])
    .sort((a, b) => pairs[b][winner] - pairs[a][winner])
    .at(0);
  if (rival === undefined) return [];
  const params = {
    name: names[winner],
    rival: names[rival],
    own: pairs[winner][rival],
    other: pairs[rival][winner],
    chain: [winner, ...chainOf(tabulation, winner, rival)].map((j) => names[j]).join(" > "),
    strength: strengths[winner][rival],
    reverse: strengths[rival][winner],
  };
  return [{ code: "schulze-cycle", params }];
}

export function explainSchulze(tabulation: SchulzeTabulation, names: readonly string[]): Sentence[] {
  const { pairs, strengths, places, elected } = tabulation;
  const [first, ...others] = places.flat();
  if (others.length === 0) return [];
  const marginOver = (j: number): number => pairs[first][j] - pairs[j][first];
  const [closest] = others.sort((a, b) => marginOver(a) - marginOver(b));
  const params = {
    name: names[first],
    rival: names[closest],
    own: pairs[first][closest],
    other: pairs[closest][first],
  };
  const sentences: Sentence[] = [
    marginOver(closest) > 0 ? { code: "schulze-beats-all", params } : { code: "schulze-none-beats-all", params: {} },
  ];
  const level = places[0].filter((j) => places[0].every((other) => strengths[other][j] <= strengths[j][other]));
  if (level.length > 1) sentences.push({ code: "schulze-level", params: { names: level.map((j) => names[j]) } });
  else if (marginOver(closest) === 0) sentences.push({ code: "schulze-unbeaten", params });
  return [...sentences, ...[...new Set(elected)].flatMap((winner) => explainCycle(tabulation, winner, names))];
}
