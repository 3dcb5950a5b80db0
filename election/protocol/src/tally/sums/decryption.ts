/** The public side of threshold decryption (ElectionGuard 3.6). Numbers are the specification's equations. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { equalLogs, product, type Claim, type Engine } from "@ostrakon/crypto-lib";
import type { Election, Element } from "../../election.js";
import { digestOf } from "../../encoding/canonical.js";
import { lagrange } from "../../ceremony/keys.js";
import { bytesOf, H, Hq } from "../../hashes.js";
import type { PartialDecryption, SumsRound } from "./round.js";
import type { EncryptedSum } from "./targets.js";

/** ElectionGuard's equation 88. Guardians publish these hashes first, so that none can fit its part to the others'. */
export function partialHash(
  { group, HE }: Election,
  quorum: readonly number[],
  guardian: number,
  { label, alpha, beta }: EncryptedSum,
  { M, a, b }: PartialDecryption,
): string {
  const elements = bytesOf(group, [alpha, beta, a, b, M]);
  return bytesToHex(H(HE, 0x30, [...label, guardian, ...elements, quorum.length, ...quorum]));
}

/** The whole key raises g to K and alpha to M (90, and verification 10). */
export const decryptionClaim = ({ group, keys, HE }: Election, target: EncryptedSum, M: Element): Claim<Element> => ({
  group,
  statements: [equalLogs(group.g, keys[0], target.alpha, M)],
  challenge: ([a, b]) =>
    Hq(group, HE, 0x31, [...target.label, ...bytesOf(group, [target.alpha, target.beta, a, b, M])]),
});

export interface Combined {
  readonly M: Element;
  readonly challenge: bigint;
}

/** For each target, the quorum's M (86) and challenge (89 and 90). `partials` is by guardian, then by target. */
export async function combinePartials(
  engine: Engine,
  election: Election,
  targets: readonly EncryptedSum[],
  partials: ReadonlyMap<number, readonly PartialDecryption[]>,
): Promise<Combined[]> {
  const { group } = election;
  const quorum = [...partials.keys()];
  const weighted = Array.from(partials, ([guardian, own]) => ({ own, exponent: lagrange(group.q, quorum, guardian) }));
  const powers = targets.map((_, t) => weighted.map(({ own, exponent }) => ({ base: own[t].M, exponent })));
  return (await engine.multiExp(group, powers, { secret: "none", outsource: "never" })).map((M, t) => {
    const joint = (part: "a" | "b"): Element =>
      product(
        group,
        weighted.map(({ own }) => own[t][part]),
      );
    return { M, challenge: decryptionClaim(election, targets[t], M).challenge([joint("a"), joint("b")]) };
  });
}

const combinations = new WeakMap<SumsRound, Combined[]>();

/** Combines a round's partial decryptions only once, however many responses need them. All of them must be in. */
export async function combineRound(engine: Engine, round: SumsRound, targets: readonly EncryptedSum[]): Promise<Combined[]> {
  const combined = combinations.get(round) ?? (await combinePartials(engine, round.election, targets, round.partials));
  combinations.set(round, combined);
  return combined;
}

/** What a `reveal` and a `response` build on. The commitments fix the challenge. */
export const commitmentsDigest = ({ quorum, commitments }: SumsRound): string =>
  digestOf(quorum.map((guardian) => commitments.get(guardian)));
