/** The public side of threshold decryption (ElectionGuard 3.6). Equation numbers are the specification's. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { equalLogs, product, type Claim, type Engine } from "@ostrakon/crypto-lib";
import type { Election, Element } from "../../../election.js";
import { digestOf } from "../../../encoding/canonical.js";
import { lagrange } from "../../../ceremony/lagrange.js";
import { bytesOf, H, Hq } from "../../../hashes.js";
import type { PartialDecryption, SumsRound } from "./round.js";
import type { EncryptedSum } from "../../../tally/encrypted-sums.js";

/** ElectionGuard's equation 88. Guardians publish these hashes first, so that none can choose its part after seeing the others'. */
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

/** One secret raises both g to the election's key and alpha to M (equation 90, and verification 10). */
export const decryptionClaim = ({ group, keys, HE }: Election, sum: EncryptedSum, M: Element): Claim<Element> => ({
  group,
  statements: [equalLogs(group.g, keys[0], sum.alpha, M)],
  challenge: ([a, b]) => Hq(group, HE, 0x31, [...sum.label, ...bytesOf(group, [sum.alpha, sum.beta, a, b, M])]),
});

export interface Combined {
  readonly M: Element;
  readonly challenge: bigint;
}

/** For each sum, the quorum's M (equation 86) and challenge (equations 89 and 90). `partials` is by guardian, then by sum. */
export async function combinePartials(
  engine: Engine,
  election: Election,
  sums: readonly EncryptedSum[],
  partials: ReadonlyMap<number, readonly PartialDecryption[]>,
): Promise<Combined[]> {
  const { group } = election;
  const quorum = [...partials.keys()];
  const weighted = Array.from(partials, ([guardian, own]) => ({ own, exponent: lagrange(group.q, quorum, guardian) }));
  const powers = sums.map((_, t) => weighted.map(({ own, exponent }) => ({ base: own[t].M, exponent })));
  return (await engine.multiExp(group, powers, { secret: "none", outsource: "never" })).map((M, t) => {
    const joint = (part: "a" | "b"): Element =>
      product(
        group,
        weighted.map(({ own }) => own[t][part]),
      );
    return { M, challenge: decryptionClaim(election, sums[t], M).challenge([joint("a"), joint("b")]) };
  });
}

const combinations = new WeakMap<SumsRound, Combined[]>();

/** Combines a round's partial decryptions only once, however many responses need them. All of them must be in. */
export async function combineRound(
  engine: Engine,
  round: SumsRound,
  sums: readonly EncryptedSum[],
): Promise<Combined[]> {
  const combined = combinations.get(round) ?? (await combinePartials(engine, round.election, sums, round.partials));
  combinations.set(round, combined);
  return combined;
}

/** The `basis` of a `reveal` and of a `response`: the quorum's commitments, which fix the challenge. */
export const commitmentsDigest = ({ quorum, commitments }: SumsRound): string =>
  digestOf(quorum.map((guardian) => commitments.get(guardian)));
