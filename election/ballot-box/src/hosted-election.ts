import type { Engine } from "@ostrakon/crypto-lib";
import {
  Board,
  canonicalJson,
  deriveResult,
  digestOf,
  entryOf,
  finishedRound,
  isVoters,
  Refusal,
  signMessage,
} from "@ostrakon/protocol";
import type { Entry, Message, Receipt, SigningKey } from "@ostrakon/protocol";
import type { Store } from "./storage/store.js";

/** What all of a box's elections share. */
export interface Host {
  readonly engine: Engine;
  readonly store: Store;
  readonly key: SigningKey;
  now(): Date;
}

interface Arrival {
  readonly message: Message;
  readonly digest: string;
  readonly id: string;
  /** A ballot is judged by when it came, not by when its proofs were done. */
  readonly time: Date;
}

/** One election in the box: takes messages through the board's rules and onto the disk. */
export class HostedElection {
  readonly board: Board;
  readonly #host: Host;
  readonly #id: string;
  readonly #underWay = new Map<string, Promise<Receipt>>();
  #turn: Promise<unknown> = Promise.resolve();
  #counting: Promise<void> | undefined;

  /** `first` is the manifest's message, whether it is stored yet or not. */
  constructor(host: Host, first: Message) {
    this.#host = host;
    this.board = new Board(host.engine, (from) => this.lines(from), first);
    this.#id = this.board.state.setup.manifest.id;
  }

  async *lines(from: number): AsyncIterable<string> {
    for await (const { line } of this.#host.store.entries(this.#id, from)) yield line;
  }

  /** Brings the board up to what is stored, by this process before a restart or by another box. */
  async refresh(): Promise<void> {
    await this.#inTurn(() => Promise.resolve());
    await this.#publishResult();
  }

  /** Resolves once the message is on disk, and refuses it by throwing. A repeated message gets its first receipt. */
  async submit(message: Message): Promise<Receipt> {
    const arrival = this.#arrive(message);
    const underWay = this.#underWay;
    // A repeat shares the first copy's fate, even if the election has closed in between, and its proofs are checked once.
    const admitting =
      underWay.get(arrival.id) ?? this.#admitInOrder(arrival).finally(() => underWay.delete(arrival.id));
    underWay.set(arrival.id, admitting);
    const receipt = await admitting;
    if (!isVoters(message.kind)) await this.#publishResult();
    return receipt;
  }

  /**
   * Only voters' messages run side by side. So a ballot that came before the close stands before it, and a guardian who
   * tires of waiting cannot undo a shuffle that is still being verified.
   */
  async #admitInOrder(arrival: Arrival): Promise<Receipt> {
    if (!isVoters(arrival.message.kind)) await Promise.allSettled(this.#underWay.values());
    return this.#admit(arrival);
  }

  #arrive(message: Message): Arrival {
    const digest = digestOf(message.body);
    return { message, digest, id: digestOf([message.kind, digest, message.signature]), time: this.#host.now() };
  }

  async #admit(arrival: Arrival): Promise<Receipt> {
    const { board } = this;
    const { message, digest, time } = arrival;
    board.authenticate(message, digest);
    const seen = await this.#inTurn(
      async () => (await this.#earlier(arrival)) ?? board.examine(message, board.timeAt(time)),
    );
    if ("position" in seen) return seen;
    await seen.prove?.(board);
    return this.#append(arrival);
  }

  /** The board may have moved on while the proofs were checked, so the message is examined again. */
  async #append(arrival: Arrival): Promise<Receipt> {
    const { board } = this;
    const { message, digest, id } = arrival;
    const receipt = await this.#inTurn(async () => {
      const earlier = await this.#earlier(arrival);
      if (earlier) return earlier;
      const time = board.timeAt(arrival.time);
      const step = board.examine(message, time);
      const fresh = board.receiptFor(this.#host.key, message, digest, time);
      const stored = {
        position: fresh.position,
        messageId: id,
        line: canonicalJson(entryOf(message, fresh)),
        receipt: canonicalJson(fresh),
      };
      if (!(await this.#host.store.append(this.#id, stored))) return undefined;
      board.extend(step, fresh);
      return fresh;
    });
    return receipt ?? this.#append(arrival);
  }

  async #earlier({ id }: Arrival): Promise<Receipt | undefined> {
    const receipt = await this.#host.store.receiptOf(this.#id, id);
    return receipt === undefined ? undefined : (JSON.parse(receipt) as Receipt);
  }

  /** Runs `task` alone, on a board that has caught up with the store. Stored entries had their proofs checked. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const { board } = this;
    const result = this.#turn.then(async () => {
      for await (const stored of this.#host.store.entries(this.#id, board.length)) {
        const entry = JSON.parse(stored.line) as Entry;
        if (entry.previous !== board.hash) throw new Error("The stored board is not a chain.");
        board.extend(board.examine(entry, entry.time), JSON.parse(stored.receipt) as Receipt);
      }
      return task();
    });
    this.#turn = result.catch(() => undefined);
    return result;
  }

  #publishResult(): Promise<void> | undefined {
    const { board } = this;
    const round = finishedRound(board.state);
    if (!round) return undefined;
    return (this.#counting ??= deriveResult(board, board.state, round)
      .then(async (result) => {
        // The office may have begun another round meanwhile, whose proofs these are not.
        if (finishedRound(board.state) !== round) return;
        await this.#append(this.#arrive(signMessage(board.state.setup, this.#host.key, "result", result)));
      })
      .catch((error: unknown) => {
        // Another box has published it first.
        if (!(error instanceof Refusal && board.state.phase === "counted")) throw error;
      })
      .finally(() => (this.#counting = undefined)));
  }
}
