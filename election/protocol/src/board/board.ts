import type { Engine } from "@ostrakon/crypto-lib";
import type { Checkers, Posted } from "../checkers/checkers.js";
import { localCheckers } from "../checkers/local.js";
import { setUp } from "../election.js";
import { parseManifest } from "../formats/manifests.js";
import type { Message } from "../message.js";
import { demand, Refusal } from "../refusal.js";
import { boardFormatOf } from "../formats/boards.js";
import { Authenticated } from "./authors.js";
import { Chain } from "./chain.js";
import type { CountedBallot } from "./counted-ballot.js";
import type { Entry, Receipt } from "./entry.js";
import { asFirstBallot } from "./first-ballot.js";
import { electionOf } from "./rules/rule.js";
import type { BallotsReader, ProofContext, Step } from "./step.js";
import type { BoardSource } from "./source.js";
import { ElectionState } from "./state.js";

/** A ballot's entry, which both its voter and the box have signed. */
export interface BallotEntry {
  readonly receipt: Receipt;
  readonly authenticated: Authenticated;
}

/**
 * An election's hash chain and the state that follows from it. The box, the guardians and the verifier all take each
 * message through the same four steps: `authenticate`, `examine`, the step's `verify`, and `extend`.
 */
export class Board implements ProofContext {
  readonly engine: Engine;
  readonly checkers: Checkers;
  readonly state: ElectionState;
  readonly #source: BoardSource;
  readonly #chain: Chain;
  readonly #readings = new Map<BallotsReader<unknown>, Promise<unknown>>();

  /** An empty board for the election that `first` describes. That message is still to be added. */
  constructor(engine: Engine, source: BoardSource, first: Message, checkers = localCheckers(engine)) {
    demand(first.kind === "manifest", "out-of-turn", "A board must begin with the manifest.");
    this.engine = engine;
    this.checkers = checkers;
    this.#source = source;
    this.state = new ElectionState(setUp(parseManifest(first.body)));
    this.#chain = new Chain(this.state.setup.manifest);
  }

  get length(): number {
    return this.#chain.length;
  }

  /** The hash of the last entry, which covers all before it. */
  get hash(): string {
    return this.#chain.hash;
  }

  /** The last entry's time. No later entry can have an earlier one. */
  get time(): string {
    return this.#chain.time;
  }

  /** Refuses a message that its author has not signed. `digest` is that of its body. */
  authenticate(message: Message, digest: string): Promise<Authenticated> {
    return Authenticated.check(this.state, message, digest);
  }

  /** `authenticate` by the checkers, for a text that is a well-formed ballot. Undefined for any other. */
  async readPosted(posted: Posted): Promise<Authenticated | undefined> {
    const { state, checkers } = this;
    const { setup } = state;
    const first = asFirstBallot(state, posted);
    const ballot = await (first
      ? checkers.readFirstBallot(electionOf(state), first)
      : checkers.readPosted(setup, posted));
    return ballot && Authenticated.fromCheckers(state, setup, ballot);
  }

  /** Has the checkers read a line of a board. Undefined unless it is a well-formed ballot with both its signatures. */
  async readBallotEntry(line: string): Promise<BallotEntry | undefined> {
    const { setup } = this.state;
    const read = await this.checkers.readBallotEntry(setup, line);
    return (
      read && { receipt: read.receipt, authenticated: await Authenticated.fromCheckers(this.state, setup, read.ballot) }
    );
  }

  /** Applies the message's rule as of `time`, which the box settles only as it appends the entry. */
  examine(authenticated: Authenticated, time: string): Step {
    const step = this.#stepFor(authenticated.message, time, authenticated.bodyJson);
    authenticated.demandValid(this.state, time);
    const { provenFor } = authenticated;
    return provenFor !== undefined && provenFor === step.premise ? { ...step, verify: undefined } : step;
  }

  /** Adds an entry that the caller has checked before, and kept itself. No signature or proof is checked. */
  replay(entry: Entry, receipt: Receipt): void {
    this.extend(this.#stepFor(entry, entry.time), receipt);
  }

  #stepFor({ kind, body }: Message, time: string, bodyJson?: string): Step {
    demand(
      (kind === "manifest") === (this.length === 0),
      "out-of-turn",
      "A board has one manifest, as its first entry.",
    );
    const { manifest } = this.state.setup;
    const rule = boardFormatOf(manifest).ruleFor(manifest, kind);
    demand(rule, "out-of-turn", "This election's scheme has no such message.");
    return rule(this.state, body, time, bodyJson);
  }

  /** The next entry's time: the clock's, unless that would go backwards. */
  timeAt(now: string): string {
    return now > this.time ? now : this.time;
  }

  /** Refuses an entry that the box did not sign as this board's next. */
  checkLink(receipt: Receipt): void {
    this.#chain.check(receipt);
  }

  /** `checkLink` for an entry whose signature the checkers have seen. */
  checkPlace({ receipt }: BallotEntry): void {
    this.#chain.checkPlace(receipt, () => true);
  }

  /** `step` must come from examining the message against the board as it is now. `hash` is the entry's, if it is known. */
  extend(step: Step, receipt: Receipt, hash?: string): void {
    this.#chain.moveTo(receipt, hash);
    this.state.lastEntry = this.hash;
    step.apply({ position: receipt.position, hash: this.hash });
  }

  fromBallots<T>(read: BallotsReader<T>): Promise<T> {
    const election = electionOf(this.state);
    demand(this.state.closedBoard, "out-of-turn", "The election has not closed.");
    const reading =
      this.#readings.get(read) ??
      read(this.checkers, election, this.#countedBallots()).catch((error: unknown) => {
        this.#readings.delete(read);
        if (!(error instanceof Refusal)) throw error;
        // These ballots passed before, so the fault is the source's, and not that of the message which needs them.
        throw new Refusal("broken-chain", `The board changed after it was first read. ${error.message}`);
      });
    this.#readings.set(read, reading);
    return reading as Promise<T>;
  }

  /** A second pass over the source, since only the close settles which ballots count, and they may not fit in memory. */
  async *#countedBallots(): AsyncIterable<CountedBallot> {
    const ballots = this.state.castBallots();
    const nextCounted = (): Omit<CountedBallot, "line"> | undefined => {
      for (let next = ballots.next(); !next.done; next = ballots.next()) if (next.value.counts) return next.value;
      return undefined;
    };
    let waiting = nextCounted();
    if (!waiting) return;
    let position = 0;
    for await (const line of this.#source(0)) {
      if (position === waiting.position) {
        const { hash, group, weight } = waiting;
        yield { position, hash, group, weight, line };
        waiting = nextCounted();
        if (!waiting) return;
      }
      position++;
    }
    demand(false, "broken-chain", "It is shorter now.");
  }
}
