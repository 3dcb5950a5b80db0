import * as z from "zod/mini";
import type { ElectionState } from "./state.js";
import { manyOf, whole } from "../encoding/shapes.js";

/** What the office needs of the board for reminders and at the close, without reading every ballot. It is not signed. */
export const turnoutShape = z.object({
  /** The numbers on the roll of the voters whose ballot counts. */
  voted: manyOf(whole(1), "voters"),
  /** With return codes, the positions of those voters' confirmations on the board. */
  confirmations: manyOf(whole(0), "positions"),
});
export type Turnout = z.infer<typeof turnoutShape>;

/** How many ballots that count there are of each voter group and weight. It is short for any roll, and not signed. */
export const castWeightsShape = z.object({
  voted: manyOf(z.object({ group: z.string(), weight: whole(1), count: whole(1) }), "weights"),
});
export type CastWeights = z.infer<typeof castWeightsShape>;

export function turnoutOf(state: ElectionState): Turnout {
  const turnout: Turnout = { voted: [], confirmations: [] };
  for (const { number, confirmedAt } of state.countedVoters()) {
    turnout.voted.push(number);
    if (confirmedAt !== undefined) turnout.confirmations.push(confirmedAt);
  }
  return turnout;
}
