/** Where the count of a closed board stands (docs/counting.md). */
import type { Ciphertext, ShuffleRow } from "@ostrakon/crypto-lib";
import type { GroupTurnout } from "../board/census.js";
import type { Withdrawal } from "../board/corrections.js";
import type { GuardianKey } from "../ceremony/keys.js";
import type { Election, Element } from "../election.js";
import { digestOf } from "../encoding/canonical.js";
import { demand } from "../refusal.js";
import type { Disclosure } from "../secrecy/withholding.js";

export type Row = Ciphertext<Element>;

/** What the close has fixed. Only `attested` grows. */
export interface ClosedBoard {
  readonly election: Election;
  /** Every guardian's key, in the order of their numbers. */
  readonly guardianKeys: readonly GuardianKey[];
  /** The hash that the guardians attest. */
  readonly board: string;
  readonly attested: ReadonlySet<number>;
  /** The total weight of the ballots that count. */
  readonly castWeight: number;
  readonly disclosures: readonly Disclosure[];
  readonly groups: readonly GroupTurnout[];
  readonly withdrawn: readonly Withdrawal[];
}

/** The latest part of one guardian's attempt. */
export interface Part {
  readonly before?: Part;
  /** The digest of its body, which covers the earlier parts. */
  readonly digest: string;
  /** How many rows it and the earlier parts have. */
  readonly end: number;
  /** Only in a blinding: the rows between the blinding and the shuffle. */
  readonly blinded: readonly Row[];
  readonly outputs: readonly Row[];
  readonly proofRows: readonly ShuffleRow<Element>[];
}

/** A contest's rows, which k different guardians shuffle, each the outputs of the one before. */
export interface Chain {
  readonly kind: "shuffle" | "blinding";
  readonly disclosure: Disclosure;
  readonly size: number;
  /** How many betas a row has. */
  readonly width: number;
  readonly shufflers: number[];
  /** The digest of the last shuffle's last part, or the closed board's hash before there is one. */
  basis: string;
  /** The last shuffle's outputs. */
  rows?: readonly Row[];
  readonly attempts: Map<number, Part>;
  /** The digest of each attempt's first part. */
  readonly firstParts: Set<string>;
  /** When each guardian has begun its recent attempts. */
  readonly begun: Map<number, readonly string[]>;
}

/** A part of what is decrypted: a contest's sums, its chain's last outputs, or the row that gives the lot. */
export type Section = { readonly size: number; readonly width: number } & (
  | { readonly kind: "sums"; readonly disclosure: Disclosure }
  | { readonly kind: "rows"; readonly disclosure: Disclosure; readonly chain: Chain }
  | { readonly kind: "lot"; readonly disclosure?: undefined }
);

/** One decryption. A count has that of the votes, and perhaps a second one of the names that were written in. */
export interface CountState extends ClosedBoard {
  readonly chains: readonly Chain[];
  /** Only in the second: the ids of the contests whose names are opened. */
  readonly opened?: readonly string[];
  readonly sections: readonly Section[];
  /** By guardian: for each row that it has decrypted, its factor of each beta's mask. */
  readonly factors: Map<number, (readonly Element[])[]>;
}

export const quorumOf = ({ election }: ClosedBoard): number => election.manifest.guardians.quorum;

/** The first chain that is not complete, and that this guardian has not shuffled. */
export const nextChainFor = (count: CountState, guardian: number): Chain | undefined =>
  count.chains.find(({ shufflers }) => shufflers.length < quorumOf(count) && !shufflers.includes(guardian));

/**
 * With fewer attestations, a second board could be attested too. Factors for two boards that differ in one weight
 * would then combine, and open that ballot.
 */
export const mayDecrypt = (count: CountState): boolean =>
  count.attested.size >= quorumOf(count) && count.chains.every(({ shufflers }) => shufflers.length >= quorumOf(count));

/** What a decryption builds on. */
export const decryptionBasisOf = ({ board, chains, opened }: CountState): string =>
  digestOf([board, ...chains.map(({ basis }) => basis), ...(opened ? [opened] : [])]);

export const rowCountOf = ({ sections }: CountState): number => sections.reduce((sum, { size }) => sum + size, 0);

export const rowsDecryptedBy = ({ factors }: CountState, guardian: number): number =>
  factors.get(guardian)?.length ?? 0;

/** The guardians who have decrypted every row. The board takes no decryption after the k-th. */
export const decryptersOf = (count: CountState): number[] =>
  [...count.factors.keys()].filter((guardian) => rowsDecryptedBy(count, guardian) === rowCountOf(count));

export const isFinished = (count: CountState): boolean =>
  mayDecrypt(count) && (rowCountOf(count) === 0 || decryptersOf(count).length >= quorumOf(count));

/** Refuses a message for another closed board, or from a guardian who has not attested this one. */
export function demandAttester(count: CountState, { guardian, board }: { guardian: number; board: string }): void {
  demand(board === count.board, "broken-chain", `Guardian ${guardian} worked on another closed board than this one.`);
  demand(count.attested.has(guardian), "out-of-turn", `Guardian ${guardian} has not signed the closed board.`);
}

/** A message holds about this much, which leaves room for its JSON and its proof within nginx's default limit of 1 MiB. */
const CHARACTERS_PER_MESSAGE = 2 ** 19;

export const rowsPerMessage = ({ group }: Election, numbersPerRow: number): number =>
  Math.floor(CHARACTERS_PER_MESSAGE / (2 * group.elementBytes * numbersPerRow));
