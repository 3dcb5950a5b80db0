import { range } from "@ostrakon/crypto-lib";
import type { CodeSheet, Draft, Enrolment } from "@ostrakon/office";
import type { Random } from "@ostrakon/prng";
import type { Choices, Contest } from "@ostrakon/protocol";

/** Simulated weights stay below this, so that the roll's total is within its limit whatever the file allows. */
const MAX_SIMULATED_WEIGHT = 1000;

const between = (random: Random, min: number, max: number): number => min + Number(random.below(BigInt(max - min + 1)));

/** `count` of the items, each set as likely as any other, in their own order. */
export function pick<T>(random: Random, items: readonly T[], count: number): T[] {
  let wanted = count;
  return items.filter((_, i) => between(random, 1, items.length - i) <= wanted && wanted-- > 0);
}

/** Voters spread over all the groups, with any weights that the election allows. */
export const simulatedRoll = (
  random: Random,
  { voterGroups, maxWeight }: Draft,
  size: number,
): Omit<Enrolment, "code">[] =>
  range(size).map((i) => ({
    group: voterGroups[i % voterGroups.length].id,
    weight: between(random, 1, Math.min(maxWeight, MAX_SIMULATED_WEIGHT)),
  }));

export const simulatedChoices = (random: Random, contests: readonly Contest[]): Choices =>
  Object.fromEntries(
    contests.map(({ id, options, choose }) => [
      id,
      pick(random, options, between(random, choose.min, choose.max)).map((option) => option.id),
    ]),
  );

/** The codes that a voter looks for on the sheet: those of the choices, then the first blanks'. */
export const codesExpected = (contests: readonly Contest[], { returnCodes }: CodeSheet, choices: Choices): string[][] =>
  contests.map(({ id, options, choose }, i) => {
    const chosen = Object.hasOwn(choices, id) ? choices[id] : [];
    return returnCodes[i].filter((_, j) => j >= options.length || chosen.includes(options[j].id)).slice(0, choose.max);
  });
