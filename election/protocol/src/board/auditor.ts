import type { Engine } from "@ostrakon/crypto-lib";
import type { Checkers } from "../checkers/checkers.js";
import type { MessageKind } from "../message.js";
import { demand, Refusal } from "../refusal.js";
import type { Authenticated } from "./authors.js";
import { Backlog } from "./backlog.js";
import { Board, type BallotEntry } from "./board.js";
import type { BoardSource } from "./source.js";
import { hashOfReceipt, readEntry, type Receipt } from "./entry.js";
import { withProgress } from "./metered-engine.js";
import type { ElectionState } from "./state.js";
import type { EntryRef, Step } from "./step.js";

const atEntry = (position: number, kind: MessageKind | undefined, message: string): string =>
  `Entry ${position}${kind ? ` (${kind})` : ""}: ${message}`;

/** A refusal of one entry of a board. */
export class EntryRefusal extends Refusal {
  readonly position: number;
  readonly kind: MessageKind | undefined;

  constructor(position: number, kind: MessageKind | undefined, { reason, message }: Refusal) {
    super(reason, atEntry(position, kind, message));
    this.position = position;
    this.kind = kind;
  }
}

export interface AuditorOptions {
  /** Who checks the ballots. By default the calling thread does, with the engine. */
  readonly checkers?: Checkers;
  /** An entry up to which the caller has checked this board before. Proofs up to it are skipped; the chain is not. */
  readonly verified?: EntryRef;
  /** Sees the state after each entry, which may yet be refused. */
  readonly onTaken?: (state: ElectionState, entry: EntryRef, line: string) => void;
  /** Hears how far the check of a shuffle is, which takes minutes. It has several stages, counted from 1. */
  readonly onShuffle?: (shuffle: { position: number; stage: number }, done: number, total: number) => void;
}

const NOT_AS_BEFORE = "The board no longer holds what was checked before.";

/** What some work threw. */
interface Failure {
  readonly error: unknown;
}

/** A line that waits for its turn. If it looks like a ballot, the checkers are reading it meanwhile. */
interface Ahead {
  readonly line: string;
  readonly ballot?: Promise<BallotEntry | undefined>;
}

/** Only a hint, which saves sending other entries to the checkers. */
const looksLikeBallot = (line: string): boolean => line.lastIndexOf('"kind":"ballot"') === line.lastIndexOf('"kind":');

/** Follows a board that it does not trust, and checks everything on it. After one refusal it refuses for good. */
export class Auditor {
  readonly #engine: Engine;
  readonly #source: BoardSource;
  readonly #options: AuditorOptions;
  /** The ballots whose proofs are still being checked. */
  readonly #proving = new Backlog<Promise<Failure | undefined>>();
  #board: Board | undefined;
  #failure: Failure | undefined;

  constructor(engine: Engine, source: BoardSource, options: AuditorOptions = {}) {
    this.#options = options;
    this.#engine = engine;
    this.#source = source;
  }

  /** Reads and checks the entries that are new, and gives the board. Rejects with the first `EntryRefusal`. */
  async catchUp(onEntry?: (count: number) => void): Promise<Board> {
    let stopped: Failure | undefined;
    let kind: MessageKind | undefined;
    try {
      for await (const next of this.#failure ? [] : this.#readAhead()) {
        await this.#take(next, (known) => (kind = known));
        kind = undefined;
        onEntry?.(this.#length);
        if (this.#failure) break;
      }
    } catch (error) {
      stopped = { error: located(this.#length, kind, error) };
    }
    // A ballot whose proofs are still being checked comes before whatever stopped the reading.
    await this.#settle(0);
    if (stopped?.error instanceof Refusal) this.#failure ??= stopped;
    const failure = this.#failure ?? stopped;
    if (failure) throw failure.error;
    if (!this.#board) throw new EntryRefusal(0, undefined, new Refusal("incomplete", "The board is empty."));
    // Skipped proofs are vouched for only by the hash at their end.
    if (this.#isVouchedFor(this.#length))
      throw new EntryRefusal(this.#length, undefined, new Refusal("broken-chain", NOT_AS_BEFORE));
    return this.#board;
  }

  get #length(): number {
    return this.#board?.length ?? 0;
  }

  #isVouchedFor(position: number): boolean {
    return position <= (this.#options.verified?.position ?? -1);
  }

  /** The source's new lines. It reads ahead only while the election is open, since until then the manifest can change. */
  async *#readAhead(): AsyncIterable<Ahead> {
    const ahead = new Backlog<Ahead>();
    try {
      for await (const line of this.#source(this.#length)) {
        const board = this.#board?.state.phase === "open" ? this.#board : undefined;
        const ballot = looksLikeBallot(line) ? board?.readBallotEntry(line) : undefined;
        // The audit may stop before this entry's turn.
        ballot?.catch(() => undefined);
        ahead.push({ line, ballot }, line.length);
        for (const next of ahead.drain(board?.checkers.threads ?? 0)) yield next;
      }
    } catch (error) {
      // The lines that came whole stand before whatever broke the reading.
      yield* ahead.drain(0);
      throw error;
    }
    yield* ahead.drain(0);
  }

  async #take({ line, ballot }: Ahead, onKind: (kind: MessageKind) => void): Promise<void> {
    const { board, receipt, authenticated } = await this.#authenticate(line, await ballot, onKind);
    const { verified, onTaken } = this.#options;
    const { position, kind } = receipt;
    const step = board.examine(authenticated, receipt.time);
    if (this.#isVouchedFor(position)) {
      demand(
        position !== verified?.position || hashOfReceipt(receipt) === verified.hash,
        "broken-chain",
        NOT_AS_BEFORE,
      );
    } else if (kind === "ballot") {
      const failure = Promise.resolve(step.verify?.(board)).then(
        () => undefined,
        (error: unknown) => ({ error: located(position, kind, error) }),
      );
      this.#proving.push(failure, line.length);
      await this.#settle(board.checkers.threads);
    } else if (step.verify) {
      await this.#settle(0);
      if (this.#failure) return;
      await this.#verifyAlone(board, step, receipt);
    }
    board.extend(step, receipt);
    onTaken?.(board.state, { position, hash: board.hash }, line);
  }

  /** Checks an entry's place and its two signatures. The checkers vouch only for sound ballots, so any fault is named here. */
  async #authenticate(
    line: string,
    ballot: BallotEntry | undefined,
    onKind: (kind: MessageKind) => void,
  ): Promise<{ board: Board; receipt: Receipt; authenticated: Authenticated }> {
    if (ballot && this.#board) {
      onKind("ballot");
      this.#board.checkPlace(ballot);
      return { board: this.#board, ...ballot };
    }
    const { entry, receipt } = readEntry(line);
    onKind(entry.kind);
    const board = (this.#board ??= new Board(this.#engine, this.#source, entry, this.#options.checkers));
    board.checkLink(receipt);
    return { board, receipt, authenticated: await board.authenticate(entry, receipt.digest) };
  }

  async #verifyAlone(board: Board, step: Step, { position, kind }: Receipt): Promise<void> {
    const engine = withProgress(this.#engine, (stage, done, total) => {
      if (kind === "shuffle") this.#options.onShuffle?.({ position, stage }, done, total);
    });
    await step.verify?.({ engine, checkers: board.checkers, fromBallots: (read) => board.fromBallots(read) });
  }

  /** Waits for the oldest ballots' proofs, until no more are left than keep `threads` busy. */
  async #settle(threads: number): Promise<void> {
    for (const proving of this.#proving.drain(threads)) {
      const failure = await proving;
      this.#failure ??= failure;
    }
  }
}

const located = (position: number, kind: MessageKind | undefined, error: unknown): unknown =>
  error instanceof Refusal ? new EntryRefusal(position, kind, error) : error;
