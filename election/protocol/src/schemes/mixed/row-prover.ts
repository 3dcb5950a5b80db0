/** Encrypting and proving one row, in two steps: the powers that need no choice, and then only products and a hash. */
import { nonceLimit, respond, type Context } from "@ostrakon/crypto-lib";
import { writeProof } from "../../values.js";
import type { BallotFrame } from "../scheme.js";
import { masked, voteKey, writeCiphertext } from "./content.js";
import { byPlaintext, type Layout } from "./layout.js";
import { draw, type Secret, type Wanted } from "./powers.js";
import { nonceBitsOf, rowChallenge, rowKeysOf, type Row } from "./row.js";

/** The row with these primes in its slots. `masks` are g and then each of the row's keys, to the power of its nonce. */
export const encryptRow = (layout: Layout, masks: readonly bigint[], slots: readonly bigint[]): string[] =>
  writeCiphertext(layout.group, masked(layout.group, masks, byPlaintext(layout, slots)));

export interface RowProver {
  readonly wanted: readonly Wanted[];
  /** Takes the powers that `wanted` asks for, and the prime in each slot. */
  seal(powers: readonly (readonly bigint[])[], slots: readonly bigint[]): Row;
}

/** Every row is under the first key, so `r` must serve no other row: their quotient would show both votes. */
export function rowProverOf(context: Context, frame: BallotFrame, layout: Layout, r: Secret): RowProver {
  const { election } = frame;
  const { group } = voteKey(election);
  const u = draw(context, nonceLimit({ group, witnessBits: [nonceBitsOf(election)] }, 0));
  return {
    wanted: [
      [r, [group.g, ...rowKeysOf(election, layout)]],
      [u, [group.g]],
    ],
    seal([masks, [commitment]], slots) {
      const vote = encryptRow(layout, masks, slots);
      const challenge = rowChallenge(frame, layout.contests[0].contest, vote, commitment);
      const responses = [respond(group.q, u.value, challenge, r.value)];
      return { vote, proof: writeProof(group, [{ challenge, responses }]) };
    },
  };
}
