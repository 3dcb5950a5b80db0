/**
 * What the prover and the verifier of a shuffle share. The proof is Terelius and Wikström's, in any group of prime order.
 * docs/mixed-ballots.md has its equations, in the same letters.
 */
import type { Ciphertext, PublicKey } from "../elgamal.js";
import type { Group } from "../groups/group.js";
import { fromBytes } from "../integers.js";
import { range } from "../lists.js";
import { challengeOf, elementBytes, hashTranscript, stretch, type Hashable } from "../proofs/transcript.js";

/** `outputs` hold the same messages as `inputs`, in some order. Every ciphertext uses all parts of the key. */
export interface Shuffle<E = bigint> {
  readonly key: PublicKey<E>;
  readonly inputs: readonly Ciphertext<E>[];
  readonly outputs: readonly Ciphertext<E>[];
  /** Ties the proof to its use. */
  readonly purpose: Hashable;
}

/** The part of a proof that grows with the list. */
export interface ShuffleRow<E = bigint> {
  /** Commits to the permutation. */
  readonly c: E;
  /** A link in the chain that commits to the product of the permuted challenges. */
  readonly C: E;
  readonly T: E;
  readonly S: bigint;
  /** s' */
  readonly s: bigint;
}

export interface ShuffleProof<E = bigint> {
  readonly rows: readonly ShuffleRow<E>[];
  /** t1, t2, t3, then t4 for alpha and for each beta. */
  readonly t: readonly E[];
  /** s1 to s4. */
  readonly s: readonly bigint[];
}

export const WEIGHT_BITS = 128;

/** A list of ciphertexts by column: all alphas, then all first betas, and so on. */
export const columnsOf = <E>({ parts }: PublicKey<E>, list: readonly Ciphertext<E>[]): E[][] => [
  list.map(({ alpha }) => alpha),
  ...parts.map((_, j) => list.map(({ betas }) => betas[j])),
];

/** One column at a time, so that only one is held as bytes. */
const digestsOf = <E>(group: Group<E>, columns: readonly (readonly E[])[]): Uint8Array[] =>
  columns.map((column) => hashTranscript(column.map((element) => elementBytes(group, element))));

/** Covers the whole statement, and the commitment to the permutation. */
export function shuffleDigest<E>({ key, inputs, outputs, purpose }: Shuffle<E>, c: readonly E[]): Uint8Array {
  const columns = [key.parts, ...columnsOf(key, inputs), ...columnsOf(key, outputs), c];
  const { group } = key;
  // Released records have a modular g as a number, not as the bytes of an element.
  const g = typeof group.g === "bigint" ? group.g : elementBytes(group, group.g);
  return hashTranscript(["ostrakon shuffle 1", purpose, group.p, g, digestsOf(group, columns)]);
}

/** `count` numbers of 128 bits that follow from a transcript. */
export function weightsFrom(transcript: Hashable, count: number): bigint[] {
  const size = WEIGHT_BITS / 8;
  const bytes = stretch(transcript, count * size);
  return range(count).map((i) => fromBytes(bytes.subarray(i * size, (i + 1) * size)));
}

export const shuffleChallenge = <E>(
  group: Group<E>,
  digest: Uint8Array,
  commitments: readonly [C: readonly E[], T: readonly E[], t: readonly E[]],
): bigint => challengeOf(group, [digest, digestsOf(group, commitments)]);
