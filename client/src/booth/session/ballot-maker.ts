import type { Context, OutsourceReport } from "@ostrakon/crypto-lib";
import { contestsOf, marksOf, prepareBallot, signBallot } from "@ostrakon/protocol";
import type { Ballot, Choices, Election, Message, PreparedBallot, VoterKey } from "@ostrakon/protocol";
import { challengeLink } from "@ostrakon/protocol/verification";
import type { PreparationListener, SealedWithTicket, WorkReport } from "./api.js";

export interface BallotMakerOptions {
  readonly context: Context;
  readonly boxUrl: string;
  readonly election: Election;
  readonly voter: { readonly key: VoterKey; readonly group: string };
  readonly listener: PreparationListener;
  /** The engine's reports since this was last called. */
  readonly takeReports: () => OutsourceReport[];
}

interface Preparation {
  readonly ballot: PreparedBallot;
  readonly work: Omit<WorkReport, "sealMs">;
}

interface SealedBallot {
  readonly message: Message<Ballot>;
  readonly work: WorkReport;
  readonly ticket: ReturnType<PreparedBallot["ticket"]>;
  /** Forgotten when the ballot is first sent. */
  opening: ReturnType<PreparedBallot["opening"]>;
}

interface Sealing {
  readonly key: string;
  readonly pending: Promise<SealedBallot>;
  made?: SealedBallot;
}

/** Adds up the reports of a preparation's batches. The decision whether to outsource is the first batch's. */
const mergeReports = (reports: readonly OutsourceReport[]): OutsourceReport | undefined =>
  reports.reduce<OutsourceReport | undefined>(
    (sum, next) =>
      sum ? { ...sum, outsourced: sum.outsourced + next.outsourced, faults: [...sum.faults, ...next.faults] } : next,
    undefined,
  );

/**
 * Prepares and seals one voter's ballots. A sealed ballot stays, byte for byte, for as long as the choices do.
 * Other choices get a fresh preparation. A ballot leaves by `takeForSending` or by `challenge`, never by both: with its
 * opening, a ballot on the board would prove how its voter voted. Both are synchronous, so that they cannot overlap.
 */
export class BallotMaker {
  readonly #options: BallotMakerOptions;
  #preparation: Promise<Preparation> | undefined;
  #sealing: Sealing | undefined;

  constructor(options: BallotMakerOptions) {
    this.#options = options;
    this.#prepareAhead();
  }

  /** A fresh preparation waits for the next `seal`, since starting one now would tell the exp-servers of a click. */
  async choose(choices: Choices): Promise<void> {
    await (await this.#preparation)?.ballot.choose(choices);
  }

  async seal(choices: Choices): Promise<SealedWithTicket> {
    const { election, voter } = this.#options;
    // The marks are what is encrypted, so no change to an answer can leave the key as it was.
    const key = JSON.stringify(marksOf(contestsOf(election.manifest, voter.group), choices));
    if (this.#sealing?.key !== key) this.#sealing = { key, pending: this.#make(choices) };
    const sealing = this.#sealing;
    try {
      sealing.made = await sealing.pending;
    } catch (error) {
      if (this.#sealing === sealing) this.#sealing = undefined;
      throw error;
    }
    const { message, work, opening, ticket } = sealing.made;
    return { tracker: message.body.tracker, challengeable: opening !== undefined, work, ticket };
  }

  /**
   * The sealed ballot, signed to follow `replaces`, which leaves its tracker as it is. From now on it counts as sent,
   * whether or not it arrives.
   */
  takeForSending(tracker: string, replaces: string | null): Message<Ballot> {
    const made = this.#sealedAs(tracker);
    made.opening = undefined;
    const { election, voter } = this.#options;
    return replaces === null ? made.message : signBallot(election, voter.key, { ...made.message.body, replaces });
  }

  /** Discards the sealed ballot, and gives the link that opens it. */
  challenge(tracker: string): string {
    const { opening } = this.#sealedAs(tracker);
    if (!opening) throw new Error("That ballot has been sent, or its scheme has no challenges.");
    this.#sealing = undefined;
    this.#prepareAhead();
    return challengeLink(this.#options.boxUrl, this.#options.election, opening);
  }

  #sealedAs(tracker: string): SealedBallot {
    const made = this.#sealing?.made;
    if (made?.message.body.tracker !== tracker) throw new Error("That ballot is not the sealed one.");
    return made;
  }

  async #make(choices: Choices): Promise<SealedBallot> {
    const preparation = this.#preparation ?? this.#prepare();
    this.#preparation = undefined;
    const { ballot, work } = await preparation;
    const began = performance.now();
    const message = await ballot.seal(choices, null);
    const sealMs = performance.now() - began;
    return { message, opening: ballot.opening(), ticket: ballot.ticket(), work: { ...work, sealMs } };
  }

  #prepareAhead(): void {
    this.#preparation = this.#prepare();
    // `seal` reports a failure, when the voter is waiting for the result.
    this.#preparation.catch(() => undefined);
  }

  async #prepare(): Promise<Preparation> {
    const { context, election, voter, listener, takeReports } = this.#options;
    const began = performance.now();
    let powers = 0;
    const onProgress = (done: number, total: number): void => {
      powers = total;
      listener.progress(done / total);
    };
    listener.progress(0);
    const ballot = await prepareBallot(context, election, voter, { onProgress });
    const { kernel, threads: workers } = context.engine;
    return {
      ballot,
      work: { kernel, workers, powers, outsourcing: mergeReports(takeReports()), prepareMs: performance.now() - began },
    };
  }
}
