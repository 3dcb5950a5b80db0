import type { BallotsReader, ProofContext } from "../board/step.js";
import type { CountedBallot } from "../board/counted-ballot.js";
import type { Element } from "../election.js";
import { UntrustedElements } from "../values.js";
import { cellBoundsOf } from "./cast-ciphertexts.js";

/** An option's or a cell's sum, which the guardians decrypt to beta / alpha^s, where s is the secret of the first key. */
export interface EncryptedSum {
  /** The numbers of the contest and the option, which go into the hashes of the decryption proofs. */
  readonly label: readonly [number, number];
  readonly alpha: Element;
  readonly beta: Element;
}

/** How much of the board one thread adds up at a time. */
const PIECE_CHARACTERS = 2 ** 19;

async function* cutIntoPieces(ballots: AsyncIterable<CountedBallot>): AsyncIterable<CountedBallot[]> {
  let piece: CountedBallot[] = [];
  let characters = 0;
  for await (const ballot of ballots) {
    piece.push(ballot);
    characters += ballot.line.length;
    if (characters < PIECE_CHARACTERS) continue;
    yield piece;
    [piece, characters] = [[], 0];
  }
  if (piece.length > 0) yield piece;
}

const sumBallots: BallotsReader<EncryptedSum[]> = async (checkers, election, ballots) => {
  const { group, manifest } = election;
  const sums = manifest.contests.flatMap((contest, i) =>
    cellBoundsOf(manifest, contest).map((_, j) => ({
      label: [i + 1, j + 1] as const,
      alpha: group.identity,
      beta: group.identity,
    })),
  );

  async function add(piece: readonly CountedBallot[]): Promise<void> {
    const { element } = new UntrustedElements(group, "A sum of ballots");
    (await checkers.addUp(election, piece)).forEach((halves, i) => {
      if (!halves) return;
      sums[i].alpha = group.mul(sums[i].alpha, element(halves[0]));
      sums[i].beta = group.mul(sums[i].beta, element(halves[1]));
    });
  }

  const underWay: Promise<void>[] = [];
  for await (const piece of cutIntoPieces(ballots)) {
    const adding = add(piece);
    // It may fail before its turn comes to be awaited.
    adding.catch(() => undefined);
    if (underWay.push(adding) > 2 * checkers.threads) await underWay.shift();
  }
  for (const adding of underWay) await adding;
  return sums;
};

export const computeSums = (tools: ProofContext): Promise<EncryptedSum[]> => tools.fromBallots(sumBallots);
