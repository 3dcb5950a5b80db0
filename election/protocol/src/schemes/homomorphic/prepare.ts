import { hexToBytes } from "@noble/hashes/utils.js";
import {
  between,
  draftRange,
  encodeAll,
  finishRange,
  inBulk,
  range,
  rangeJobs,
  regroup,
  sumMod,
} from "@ostrakon/crypto-lib";
import type { Context, Job, RangeDraft } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import type { Element } from "../../election.js";
import { bytesOf } from "../../hashes.js";
import { sumTerms } from "../../contests/selection.js";
import { writeProof, type ProofJson } from "../../values.js";
import { BALLOT_NONCE_BYTES, type BallotFrame, type Marks, type Preparation, type PrepareOptions } from "../scheme.js";
import { contestIndex, contestSum, optionNonce, rangeChallenge, trackerOf, type Content } from "./content.js";

/** An option's ciphertext or a contest's sum, before any exponentiation. */
interface Draft {
  readonly indices: readonly number[];
  readonly nonce: bigint;
  readonly proof: RangeDraft;
}

interface Encoded {
  readonly hex: string;
  readonly bytes: Uint8Array;
}

/** The same with everything computed and encoded for each value that it can take, so that sealing only hashes. */
interface Prepared extends Draft {
  readonly alpha: Encoded;
  readonly betas: readonly Encoded[];
  readonly commitments: readonly Uint8Array[];
}

function draftContests(
  random: Random,
  frame: BallotFrame,
  ballotNonce: Uint8Array,
): { options: Draft[]; sum: Draft }[] {
  const { group } = frame.election;
  return frame.contests.map((contest) => {
    const index = contestIndex(frame, contest);
    const options = contest.options.map((_, j) => {
      const indices = [index, j + 1];
      return { indices, nonce: optionNonce(frame, indices, ballotNonce), proof: draftRange(group, random, [0, 1]) };
    });
    const nonce = sumMod(
      sumTerms(contest, options).map((option) => option.nonce),
      group.q,
    );
    const proof = draftRange(group, random, between(contest.choose.min, contest.choose.max));
    return { options, sum: { indices: [index], nonce, proof } };
  });
}

/** Takes each draft's alpha, mask and commitments. All are encoded together, which is faster on a curve. */
function complete(
  { election }: BallotFrame,
  drafts: readonly Draft[],
  powers: readonly (readonly Element[])[],
): Prepared[] {
  const { group, keys } = election;
  const elements = powers.map(([alpha, mask], i) => {
    const own = [alpha, mask];
    for (const value of range(Math.max(...drafts[i].proof.values))) own.push(group.mul(own[value + 1], keys[0]));
    return own;
  });
  const encoded = encodeAll(group, elements.flat()).map((hex) => ({ hex, bytes: hexToBytes(hex) }));
  return regroup(encoded, elements).map(([alpha, ...betas], i) => ({
    ...drafts[i],
    alpha,
    betas,
    commitments: bytesOf(group, powers[i].slice(2)),
  }));
}

function finish(frame: BallotFrame, prepared: Prepared, value: number): { ciphertext: Encoded[]; proof: ProofJson } {
  const { group } = frame.election;
  const ciphertext = [prepared.alpha, prepared.betas[value]];
  const proof = finishRange(
    group,
    prepared.proof,
    prepared.commitments,
    { value, nonce: prepared.nonce },
    (commitments) =>
      rangeChallenge(
        frame,
        prepared.indices,
        ciphertext.map(({ bytes }) => bytes),
        commitments,
      ),
  );
  return { ciphertext, proof: writeProof(group, proof) };
}

function seal(
  frame: BallotFrame,
  contests: readonly { options: Prepared[]; sum: Prepared }[],
  marks: Marks,
): { content: Content; tracker: string } {
  const sealed = contests.map(({ options, sum }, i) => ({
    options: options.map((option, j) => finish(frame, option, marks[i][j])),
    proof: finish(
      frame,
      sum,
      sumTerms(frame.contests[i], marks[i]).reduce((a, b) => a + b),
    ).proof,
  }));
  const ciphertexts = sealed.map(({ options }) => options.flatMap(({ ciphertext }) => ciphertext.map((e) => e.bytes)));
  return {
    content: sealed.map(({ options, proof }) => ({
      options: options.map(({ ciphertext: [alpha, beta], proof }) => ({ alpha: alpha.hex, beta: beta.hex, proof })),
      proof,
    })),
    tracker: trackerOf(frame, ciphertexts),
  };
}

/** Six powers for each option and two for each possible sum, all of g and K, in one batch. */
export async function prepare(context: Context, frame: BallotFrame, options: PrepareOptions): Promise<Preparation> {
  const { group, keys } = frame.election;
  const [K] = keys;
  const ballotNonce = context.random.bytes(BALLOT_NONCE_BYTES);
  const drafts = inBulk(context.random, (random) => draftContests(random, frame, ballotNonce));
  const proofJobs = ({ proof }: Draft): Job<Element>[] => rangeJobs(group, K, proof);
  const optionJobs = (draft: Draft): Job<Element>[] => [
    ...[group.g, K].map((base) => ({ base, exponent: draft.nonce })),
    ...proofJobs(draft),
  ];
  const jobs = drafts.map((contest) => [proofJobs(contest.sum), ...contest.options.map(optionJobs)]);
  const powers = await context.engine.exp(group, jobs.flat(2), { ...options, outsource: "checked" });

  const contests = regroup(regroup(powers, jobs.flat()), jobs).map(([sumCommitments, ...optionPowers], i) => {
    const sumPowers = [...contestSum(frame, frame.contests[i], optionPowers), ...sumCommitments];
    const [sum, ...prepared] = complete(frame, [drafts[i].sum, ...drafts[i].options], [sumPowers, ...optionPowers]);
    return { options: prepared, sum };
  });
  return { ballotNonce, seal: (marks) => Promise.resolve(seal(frame, contests, marks)) };
}
