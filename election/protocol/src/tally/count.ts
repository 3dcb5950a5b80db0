import type { ProofContext, Step } from "../board/step.js";
import type { Element } from "../election.js";
import { rowWidthOf } from "../schemes/rows.js";
import { traitsOf } from "../schemes/traits.js";
import type { Disclosure } from "../secrecy/withholding.js";
import { decryptersOf, isFinished, mayDecrypt, nextChainFor, rowCountOf, rowsDecryptedBy } from "./count-state.js";
import type { Chain, ClosedBoard, CountState, Section } from "./count-state.js";
import { examineDecryption } from "./decryption-rule.js";
import { computePlaintexts } from "./plaintexts.js";
import { openBallots, resultOf } from "./result.js";
import { examineShuffle } from "./shuffle-rule.js";
import type { DecryptedBallot, Result, Tally } from "./tally.js";

export type CountStep = "attestation" | Chain["kind"] | "decryption";

function sectionsOf({ election: { manifest }, board }: ClosedBoard, disclosure: Disclosure): Section[] {
  const { contest, ballots, withheld, outcomeRows = [] } = disclosure;
  function chained(kind: Chain["kind"], size: number, width: number): Section[] {
    const progress = {
      shufflers: [],
      basis: board,
      attempts: new Map(),
      firstParts: new Set<string>(),
      begun: new Map(),
    };
    return [{ disclosure, size, width, chain: { kind, disclosure, size, width, ...progress } }];
  }
  if (withheld) return outcomeRows.length > 0 ? chained("blinding", outcomeRows.length, 1) : [];
  if (traitsOf(manifest).tally === "shuffled") return chained("shuffle", ballots, rowWidthOf(manifest, contest));
  return [{ disclosure, size: contest.options.length, width: 1 }];
}

/** The count of a closed board. It has no rounds: any k guardians attest, any k shuffle, and any k decrypt. */
export class Count implements Tally {
  readonly state: CountState;
  readonly ballots: Tally["ballots"];
  #plaintexts: Element[][][] | undefined;

  constructor(closed: ClosedBoard) {
    const sections = closed.disclosures.flatMap((disclosure) => sectionsOf(closed, disclosure));
    this.state = { ...closed, sections, factors: new Map() };
    this.ballots = traitsOf(closed.election.manifest).tally === "shuffled" ? this.#openBallots.bind(this) : undefined;
  }

  examine(kind: Exclude<CountStep, "attestation">, body: unknown, time: string): Step {
    return kind === "decryption" ? examineDecryption(this.state, body) : examineShuffle(this.state, kind, body, time);
  }

  /** What this guardian can send now. */
  nextStepOf(guardian: number): CountStep | undefined {
    const { state } = this;
    if (isFinished(state)) return undefined;
    if (!state.attested.has(guardian)) return "attestation";
    if (!mayDecrypt(state)) return nextChainFor(state, guardian)?.kind;
    return rowsDecryptedBy(state, guardian) < rowCountOf(state) ? "decryption" : undefined;
  }

  awaited(): number[] {
    return this.state.guardianKeys.flatMap((_, i) => (this.nextStepOf(i + 1) ? i + 1 : []));
  }

  decrypters(): number[] {
    return decryptersOf(this.state);
  }

  async result(tools: ProofContext): Promise<Result> {
    return resultOf(this.state, (this.#plaintexts ??= await computePlaintexts(tools, this.state)));
  }

  async *#openBallots(tools: ProofContext): AsyncIterable<DecryptedBallot> {
    yield* openBallots(this.state, (this.#plaintexts ??= await computePlaintexts(tools, this.state)));
  }
}
