import * as z from "zod/mini";
import type { ProofContext, Step } from "../board/step.js";
import { isShuffled, publishesVotes } from "../contests/tallies.js";
import type { Element } from "../election.js";
import { rowWidthOf } from "../schemes/rows.js";
import type { Disclosure } from "../secrecy/withholding.js";
import { cellBoundsOf } from "./cast-ciphertexts.js";
import { decryptersOf, decryptionBasisOf, isFinished, mayDecrypt, nextChainFor } from "./count-state.js";
import { rowCountOf, rowsDecryptedBy } from "./count-state.js";
import type { Chain, ClosedBoard, CountState, Section } from "./count-state.js";
import { examineDecryption } from "./decryption-rule.js";
import { computePlaintexts } from "./plaintexts.js";
import { resultOf } from "./result.js";
import { examineShuffle } from "./shuffle-rule.js";
import { openBallots } from "./shuffled-votes.js";
import type { DecryptedBallot, Interim, Result } from "./result-body.js";
import type { Tally } from "./tally.js";
import { WriteInCount } from "./write-in-count.js";

export type CountStep = "attestation" | Chain["kind"] | "decryption";

function chainOf({ election: { manifest }, board }: ClosedBoard, disclosure: Disclosure): Chain | undefined {
  const { contest, ballots, withheld, outcomeRows = [] } = disclosure;
  const progress = {
    shufflers: [],
    basis: board,
    attempts: new Map(),
    firstParts: new Set<string>(),
    begun: new Map(),
  };
  if (outcomeRows.length > 0) return { kind: "blinding", disclosure, size: outcomeRows.length, width: 1, ...progress };
  if (withheld || !isShuffled(manifest, contest)) return undefined;
  return { kind: "shuffle", disclosure, size: ballots, width: rowWidthOf(manifest, contest), ...progress };
}

/** A contest with write-ins has a chain too, but at first only its sums are decrypted. */
function sectionsOf({ election: { manifest } }: ClosedBoard, disclosure: Disclosure, chain?: Chain): Section[] {
  const { length: size } = disclosure.withheld ? [] : cellBoundsOf(manifest, disclosure.contest);
  if (size > 0) return [{ kind: "sums", disclosure, size, width: 1 }];
  return chain ? [{ kind: "rows", chain, disclosure, size: chain.size, width: chain.width }] : [];
}

const withBasis = z.object({ basis: z.string() });

/** The count of a closed board. It has no rounds: any k guardians attest, any k shuffle, and any k decrypt. */
export class Count implements Tally {
  readonly ballots: Tally["ballots"];
  readonly writeIns: WriteInCount;
  /** The decryption of everything but the names that were written in. */
  readonly #votes: CountState;
  #plaintexts: Element[][][] | undefined;
  #counted: Result | undefined;

  constructor(closed: ClosedBoard) {
    const { disclosures, election } = closed;
    const chains = disclosures.map((disclosure) => chainOf(closed, disclosure));
    const sections = disclosures.flatMap((disclosure, i) => sectionsOf(closed, disclosure, chains[i]));
    if (disclosures.some(({ contest, withheld }) => contest.ties && !withheld))
      sections.push({ kind: "lot", size: 1, width: 1 });
    this.#votes = { ...closed, chains: chains.filter((chain) => chain !== undefined), sections, factors: new Map() };
    this.ballots = publishesVotes(election.manifest) ? this.#openBallots.bind(this) : undefined;
    this.writeIns = new WriteInCount(this.#votes, (tools) => this.#countVotes(tools));
  }

  /** The decryption that is under way, or the last. */
  get state(): CountState {
    return this.writeIns.state ?? this.#votes;
  }

  examine(kind: Exclude<CountStep, "attestation">, body: unknown, time: string): Step {
    if (kind !== "decryption") return examineShuffle(this.#votes, kind, body, time);
    // A guardian who is still at the votes is merely late, and has not been shown another board.
    const isOfVotes = withBasis.safeParse(body).data?.basis === decryptionBasisOf(this.#votes);
    return examineDecryption(isOfVotes ? this.#votes : this.state, body);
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

  interim(tools: ProofContext): Promise<Interim | undefined> {
    return this.writeIns.computeInterim(tools);
  }

  async result(tools: ProofContext): Promise<Result> {
    return this.writeIns.addNames(tools, await this.#countVotes(tools));
  }

  async #decryptVotes(tools: ProofContext): Promise<Element[][][]> {
    return (this.#plaintexts ??= await computePlaintexts(tools, this.#votes));
  }

  async #countVotes(tools: ProofContext): Promise<Result> {
    return (this.#counted ??= await resultOf(this.#votes, await this.#decryptVotes(tools)));
  }

  async *#openBallots(tools: ProofContext): AsyncIterable<DecryptedBallot> {
    const plaintexts = await this.#decryptVotes(tools);
    for (const [s, section] of this.#votes.sections.entries())
      if (section.kind === "rows" && section.chain.kind === "shuffle")
        yield* openBallots(this.#votes.election, section.disclosure.contest, plaintexts[s]);
  }
}
