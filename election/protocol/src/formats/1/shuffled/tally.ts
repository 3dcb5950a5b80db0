import type { Step } from "../../../board/step.js";
import type { Round } from "../round.js";
import type { DecryptedBallot, Result } from "../../../tally/result-body.js";
import type { Tally } from "../../../tally/tally.js";
import { examineDecryption } from "./decryption-rule.js";
import { decryptedBy, nextShuffleOf, rowCount, type ShuffledRound } from "./mix.js";
import { countBallots, openBallots } from "./result.js";
import { examineShuffle } from "./shuffle-rule.js";

const RULES = { shuffle: examineShuffle, decryption: examineDecryption };

/** Shuffles the ballots, and then decrypts each one. */
export class ShuffledTally implements Tally {
  static readonly messageKinds = Object.keys(RULES);
  readonly round: ShuffledRound;

  constructor(round: Round) {
    this.round = { ...round, mix: { shuffles: 0, basis: round.id, lists: new Map(), factors: new Map() } };
  }

  get quorum(): readonly number[] {
    return this.round.quorum;
  }

  examine(kind: keyof typeof RULES, body: unknown): Step {
    return RULES[kind](this.round, body);
  }

  awaited(): number[] {
    const { round } = this;
    const turn = nextShuffleOf(round);
    return turn ? [turn.guardian] : round.quorum.filter((guardian) => decryptedBy(round, guardian) < rowCount(round));
  }

  result(): Promise<Result> {
    return countBallots(this.round);
  }

  ballots(): AsyncIterable<DecryptedBallot> {
    return openBallots(this.round);
  }
}
