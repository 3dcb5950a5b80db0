import type { ProofContext, Step } from "../../../board/step.js";
import { awaitedIn } from "../../../ceremony/steps.js";
import type { Round } from "../round.js";
import type { Result } from "../../../tally/result-body.js";
import type { Tally } from "../../../tally/tally.js";
import { countSums } from "./result.js";
import type { SumsRound } from "./round.js";
import { examineCommitment, examineResponse, examineReveal } from "./rules.js";

const RULES = { commitment: examineCommitment, reveal: examineReveal, response: examineResponse };

/** Multiplies the ballots together, and decrypts only each option's sum. */
export class SumsTally implements Tally {
  static readonly messageKinds = Object.keys(RULES);
  readonly round: SumsRound;

  constructor(round: Round) {
    this.round = { ...round, commitments: new Map(), partials: new Map(), responses: new Map() };
  }

  get quorum(): readonly number[] {
    return this.round.quorum;
  }

  examine(kind: keyof typeof RULES, body: unknown): Step {
    return RULES[kind](this.round, body);
  }

  awaited(): number[] {
    const { quorum, commitments, partials, responses } = this.round;
    return awaitedIn(quorum, [commitments, partials, responses]);
  }

  result(tools: ProofContext): Promise<Result> {
    return countSums(tools, this.round);
  }
}
