/**
 * Where a round of shuffling stands. Each guardian of the quorum shuffles in turn, and then each decrypts. Every voter
 * group has a list of its own, since in a common list nobody would see a vote in another group's contests.
 */
import type { Ciphertext, ShuffleRow } from "@ostrakon/crypto-lib";
import { contentOf } from "../../../board/counted-ballot.js";
import type { BallotsReader, ProofContext } from "../../../board/step.js";
import type { Election } from "../../../election.js";
import { readCiphertext, voteKey } from "../../../schemes/mixed/content.js";
import { UntrustedElements } from "../../../values.js";
import type { Round } from "../round.js";

export type List = readonly Ciphertext<bigint>[];

/** The parts of a shuffle that have come so far. */
export interface PendingShuffle {
  /** The digest of the last part's body, which covers the earlier parts. */
  readonly digest: string;
  /** How often the guardian has begun this shuffle. */
  readonly attempts: number;
  readonly outputs: List;
  readonly rows: readonly ShuffleRow[];
}

export interface Mix {
  /** How many lists have been shuffled, by all guardians together. */
  shuffles: number;
  /** What the next shuffle, or else the decryption, builds on: the digest of the last shuffle's last part, or the round's id. */
  basis: string;
  pending?: PendingShuffle;
  /** Each voter group's ballots, as they were last shuffled. */
  readonly lists: Map<string, List>;
  /** By guardian: its factor of each plaintext's mask, for the rows that it has decrypted. */
  readonly factors: Map<number, (readonly bigint[])[]>;
}

export interface ShuffledRound extends Round {
  readonly mix: Mix;
}

export interface ShuffleTurn {
  readonly guardian: number;
  readonly group: string;
  readonly size: number;
}

/** Who shuffles which list next. Undefined once all is shuffled. */
export function nextShuffleOf({ quorum, ballots, mix }: ShuffledRound): ShuffleTurn | undefined {
  if (mix.shuffles >= quorum.length * ballots.length) return undefined;
  return { guardian: quorum[Math.floor(mix.shuffles / ballots.length)], ...ballots[mix.shuffles % ballots.length] };
}

export const shufflePurpose = (
  { HE }: Election,
  round: string,
  { guardian, group }: Omit<ShuffleTurn, "size">,
): (string | number | Uint8Array)[] => [HE, round, guardian, group];

const readCastLists: BallotsReader<Map<string, List>> = async (_, election, ballots) => {
  const lists = new Map<string, Ciphertext<bigint>[]>();
  for await (const ballot of ballots) {
    const { group } = ballot;
    const list = lists.get(group) ?? [];
    const { element } = new UntrustedElements(voteKey(election).group, "A counted ballot");
    list.push(readCiphertext((contentOf(ballot) as { vote: string[] }).vote, element));
    lists.set(group, list);
  }
  return lists;
};

/** What the next shuffle of a group's list starts from: the last one's outputs, or else the ballots in the board's order. */
export const readShuffleInputs = async (tools: ProofContext, { mix }: ShuffledRound, group: string): Promise<List> =>
  mix.lists.get(group) ?? (await tools.fromBallots(readCastLists)).get(group) ?? [];

/** All groups' rows, one list after the other, once all is shuffled. */
export const shuffledRows = ({ ballots, mix }: ShuffledRound): List =>
  ballots.flatMap(({ group }) => mix.lists.get(group) ?? []);

export const rowCount = ({ ballots }: ShuffledRound): number => ballots.reduce((sum, { size }) => sum + size, 0);

/** How many rows a guardian has decrypted. */
export const decryptedBy = ({ mix }: ShuffledRound, guardian: number): number => mix.factors.get(guardian)?.length ?? 0;
