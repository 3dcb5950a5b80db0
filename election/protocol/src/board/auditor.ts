import type { Engine } from "@ostrakon/crypto-lib";
import type { MessageKind } from "../message.js";
import { Refusal } from "../refusal.js";
import { Board, type BoardSource } from "./board.js";
import { parseEntry, receiptOf } from "./entry.js";

/** A refusal of one entry of a board. */
export class EntryRefusal extends Refusal {
  readonly position: number;
  readonly kind: MessageKind | undefined;

  constructor(position: number, kind: MessageKind | undefined, { reason, message }: Refusal) {
    super(reason, `Entry ${position}${kind ? ` (${kind})` : ""}: ${message}`);
    this.position = position;
    this.kind = kind;
  }
}

/** How much of the board may wait for its proofs at once, for each thread. */
const BALLOTS_AHEAD = 4;
const CHARACTERS_AHEAD = 2 ** 20;

/** Follows a board that it does not trust, and checks everything on it. After one refusal it refuses for good. */
export class Auditor {
  readonly #engine: Engine;
  readonly #source: BoardSource;
  /** Each resolves to what its ballot's proofs threw, if anything. */
  readonly #proving: { readonly size: number; readonly failure: Promise<{ error: unknown } | undefined> }[] = [];
  #board: Board | undefined;
  #failure: { error: unknown } | undefined;

  constructor(engine: Engine, source: BoardSource) {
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
    return this.#board;
  }

  get #length(): number {
    return this.#board?.length ?? 0;
  }

  async #take(line: string, onKind: (kind: MessageKind) => void): Promise<void> {
    const entry = parseEntry(line);
    onKind(entry.kind);
    const board = (this.#board ??= new Board(this.#engine, this.#source, entry));
    const receipt = receiptOf(entry);
    board.checkLink(receipt);
    board.authenticate(entry, receipt.digest);
    const step = board.examine(entry, entry.time);
    if (entry.kind === "ballot") {
      const failure = Promise.resolve(step.prove?.(board)).then(
        () => undefined,
        (error: unknown) => ({ error: located(entry.position, entry.kind, error) }),
      );
      this.#proving.push({ size: line.length, failure });
      const threads = Math.max(1, this.#engine.threads);
      await this.#settle(BALLOTS_AHEAD * threads, CHARACTERS_AHEAD * threads);
    } else if (step.prove) {
      await this.#settle(0, 0);
      if (this.#failure) return;
      await step.prove(board);
    }
    board.extend(step, receipt);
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
