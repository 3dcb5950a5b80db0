import type { Engine } from "@ostrakon/crypto-lib";
import type { MessageKind } from "../message.js";
import { demand, Refusal } from "../refusal.js";
import { Board } from "./board.js";
import type { BoardSource } from "./source.js";
import { hashOfReceipt, parseEntry, receiptOf } from "./entry.js";
import { withProgress } from "./metered-engine.js";
import type { ElectionState } from "./state.js";
import type { EntryRef } from "./step.js";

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

/** How much of the board may wait for its proofs at once, for each thread. */
const BALLOTS_AHEAD = 4;
const CHARACTERS_AHEAD = 2 ** 20;

export interface AuditorOptions {
  /** An entry up to which the caller has checked this board before. Proofs up to it are skipped; the chain is not. */
  readonly verified?: EntryRef;
  /** Sees the state after each entry, which may yet be refused. */
  readonly onTaken?: (state: ElectionState, entry: EntryRef) => void;
  /** Hears how far the check of a shuffle is, which takes minutes. It has several stages, counted from 1. */
  readonly onShuffle?: (shuffle: { position: number; stage: number }, done: number, total: number) => void;
}

const NOT_AS_BEFORE = "The board no longer holds what was checked before.";

/** Follows a board that it does not trust, and checks everything on it. After one refusal it refuses for good. */
export class Auditor {
  readonly #engine: Engine;
  readonly #source: BoardSource;
  readonly #options: AuditorOptions;
  /** The ballots whose proofs are still being checked, oldest first. Each `failure` resolves to what they threw, if anything. */
  readonly #proving: { readonly size: number; readonly failure: Promise<{ error: unknown } | undefined> }[] = [];
  #board: Board | undefined;
  #failure: { error: unknown } | undefined;

  constructor(engine: Engine, source: BoardSource, options: AuditorOptions = {}) {
    this.#options = options;
    this.#engine = engine;
    this.#source = source;
  }

  /** Reads and checks the entries that are new, and gives the board. Rejects with the first `EntryRefusal`. */
  async catchUp(onEntry?: (count: number) => void): Promise<Board> {
    let stopped: { error: unknown } | undefined;
    let kind: MessageKind | undefined;
    try {
      for await (const line of this.#failure ? [] : this.#source(this.#length)) {
        await this.#take(line, (known) => (kind = known));
        kind = undefined;
        onEntry?.(this.#length);
        if (this.#failure) break;
      }
    } catch (error) {
      stopped = { error: located(this.#length, kind, error) };
    }
    // A ballot whose proofs are still being checked comes before whatever stopped the reading.
    await this.#settle(0, 0);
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

  async #take(line: string, onKind: (kind: MessageKind) => void): Promise<void> {
    const entry = parseEntry(line);
    onKind(entry.kind);
    const board = (this.#board ??= new Board(this.#engine, this.#source, entry));
    const receipt = receiptOf(entry);
    board.checkLink(receipt);
    const authenticated = await board.authenticate(entry, receipt.digest);
    const { verified, onTaken, onShuffle } = this.#options;
    const step = board.examine(authenticated, entry.time);
    if (this.#isVouchedFor(entry.position)) {
      demand(
        entry.position !== verified?.position || hashOfReceipt(receipt) === verified.hash,
        "broken-chain",
        NOT_AS_BEFORE,
      );
    } else if (entry.kind === "ballot") {
      const failure = Promise.resolve(step.verify?.(board)).then(
        () => undefined,
        (error: unknown) => ({ error: located(entry.position, entry.kind, error) }),
      );
      this.#proving.push({ size: line.length, failure });
      const threads = Math.max(1, this.#engine.threads);
      await this.#settle(BALLOTS_AHEAD * threads, CHARACTERS_AHEAD * threads);
    } else if (step.verify) {
      await this.#settle(0, 0);
      if (this.#failure) return;
      const engine = withProgress(this.#engine, (stage, done, total) => {
        if (entry.kind === "shuffle") onShuffle?.({ position: entry.position, stage }, done, total);
      });
      await step.verify({ engine, fromBallots: (read) => board.fromBallots(read) });
    }
    board.extend(step, receipt);
    onTaken?.(board.state, { position: entry.position, hash: board.hash });
  }

  /** Waits for the oldest ballots until no more than the given amounts are left. */
  async #settle(ballots: number, characters: number): Promise<void> {
    const proving = this.#proving;
    while (proving.length > ballots || proving.reduce((sum, { size }) => sum + size, 0) > characters) {
      const failure = await proving.shift()?.failure;
      this.#failure ??= failure;
    }
  }
}

const located = (position: number, kind: MessageKind | undefined, error: unknown): unknown =>
  error instanceof Refusal ? new EntryRefusal(position, kind, error) : error;
