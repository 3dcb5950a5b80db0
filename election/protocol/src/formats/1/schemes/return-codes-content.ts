/** The form of format 1's `return-codes` ballot, and the statement that its proof is about (docs/format-1-ballots.md). */
import * as z from "zod/mini";
import { allOf, knowsLog, power, samePlaintext } from "@ostrakon/crypto-lib";
import type { Ciphertext, ModularGroup, Statement } from "@ostrakon/crypto-lib";
import type { Election } from "../../../election.js";
import { parse } from "../../../encoding/shapes.js";
import { slotCount } from "../../../manifest/scheme-settings.js";
import { proofShape, type ProofJson } from "../../../values.js";
import { ciphertextShape, voteKey } from "../../../schemes/mixed/content.js";
import { byPlaintext } from "../../../schemes/mixed/layout.js";
import { bitsBelow, randomnessLimit, SHORT_LIMIT } from "../../../schemes/mixed/powers.js";
import type { BallotFrame } from "../../../schemes/scheme.js";
import { slotKeysOf } from "../../../schemes/return-codes/content.js";
import { layoutOf } from "./layout.js";
import { trackerOf } from "./transcript.js";

export interface Parts<Element, Sealed> {
  /** E1, the `mixed` ballot. */
  readonly vote: Sealed;
  /** E2: each slot's prime to the power k, under the code service's keys. */
  readonly codes: Sealed;
  /** E1 to the power k. */
  readonly raised: Sealed;
  /** g^k. */
  readonly returnKey: Element;
}

export type Content = Parts<string, string[]> & { readonly proof: ProofJson };

export function parseContent({ election, contests }: BallotFrame, json: unknown): Content {
  const vote = ciphertextShape(election.keys.length);
  const codes = ciphertextShape(slotCount(contests));
  const shape = z.strictObject({ vote, codes, raised: vote, returnKey: z.string(), proof: proofShape });
  return parse(shape, json, "The ballot");
}

export const trackerOfParts = (
  frame: BallotFrame,
  { vote, codes, raised, returnKey }: Parts<string, string[]>,
): string => trackerOf(frame, [vote, codes, raised, [returnKey]]);

/** The lengths in bits of the witnesses r (E1's nonce), k, r * k and s (E2's nonce). */
export function witnessBitsOf({ manifest }: Election, group: ModularGroup): number[] {
  const nonce = randomnessLimit(manifest, group);
  return [nonce, SHORT_LIMIT, nonce * SHORT_LIMIT, nonce].map(bitsBelow);
}

/** Schnorr for E1, Chaum-Pedersen for `raised`, and plaintext equality between `raised` and E2. */
export function statementOf(frame: BallotFrame, parts: Parts<bigint, Ciphertext<bigint>>): Statement<bigint> {
  const { vote, codes, raised, returnKey } = parts;
  const key = voteKey(frame.election);
  const { group } = key;
  const layout = layoutOf(frame.election.manifest, frame.contests);
  const exponentiation = [
    power(group.g, returnKey),
    power(vote.alpha, raised.alpha),
    ...vote.betas.map((beta, j) => power(beta, raised.betas[j])),
  ];
  // One equation for each plaintext. With one over all, a client could move a factor between them: right codes, lost vote.
  const slotProducts = { alpha: codes.alpha, betas: byPlaintext(layout, codes.betas) };
  const equality = samePlaintext(key, raised, { group, parts: byPlaintext(layout, slotKeysOf(frame)) }, slotProducts);
  return allOf(knowsLog(group.g, vote.alpha), exponentiation, equality);
}
