import type { Engine } from "@ostrakon/crypto-lib";
import { Board, demand, finishedTally, isVoterMessage, Refusal, signMessage } from "@ostrakon/protocol";
import type { Authenticated, BoxTimes, Message, MessageKind, Receipt, SigningKey, Step } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import { HttpError } from "@ostrakon/server-kit";
import { Outage } from "@ostrakon/server-kit/database";
import { ElectionClock, type Clock } from "./clock.js";
import { FailedProofs } from "./failed-proofs.js";
import { checkBeforeClose } from "./storage/integrity.js";
import { demandNextEntry, messageIdOf, rowOf } from "./storage/rows.js";
import type { Store } from "./storage/store.js";

/** What all of a box's elections share. */
export interface BoxContext {
  readonly engine: Engine;
  readonly store: Store;
  readonly key: SigningKey;
  readonly clock: Clock;
  /** Is called for each entry that this box has stored. */
  readonly onEntry?: (kind: MessageKind) => void;
}

interface Arrival {
  readonly message: Message;
  readonly digest: string;
  readonly id: string;
  /** A ballot is judged by when it came, not by when its proofs were done. */
  readonly time: Date;
  /** Whether the clock may have been wrong. Call it once the board has caught up, since the last entry's time counts. */
  isTimeInDoubt(): boolean;
}

const clockWrong = (): HttpError =>
  new HttpError(
    503,
    "clock-wrong",
    "The ballot box's clock has jumped, so it takes nothing for now. Try again later, and tell the organiser if this lasts.",
    { retryAfterSeconds: 2 },
  );

/** One election in the box. It checks messages by the board's rules, and stores those that pass. */
export class HostedElection {
  readonly board: Board;
  readonly clock: ElectionClock;
  readonly #context: BoxContext;
  readonly #id: string;
  readonly #underWay = new Map<string, Promise<Receipt>>();
  readonly #failedProofs = new FailedProofs();
  #turn: Promise<unknown> = Promise.resolve();
  #counting: Promise<void> | undefined;

  /** `first` is the manifest's message, whether it is stored yet or not. */
  constructor(context: BoxContext, first: Message) {
    this.#context = context;
    this.clock = new ElectionClock(context.clock);
    this.board = new Board(context.engine, (from) => this.lines(from), first);
    this.#id = this.board.state.setup.manifest.id;
  }

  get times(): Required<BoxTimes> {
    return this.clock.times(this.board.time);
  }

  /** Whether `now` is past the closing time, and this box or another is still checking what came earlier. */
  async hasPendingBallots(now: string): Promise<boolean> {
    const { phase, closes } = this.board.state;
    if (phase !== "open" || now < closes) return false;
    return this.#underWay.size > 0 || this.#context.store.hasBallotsUnderWay(this.#id);
  }

  async *lines(from: number): AsyncIterable<string> {
    for await (const { line } of this.#context.store.entries(this.#id, from)) yield line;
  }

  /** Brings the board up to what is stored, by this process before a restart or by another box. */
  async refresh(): Promise<void> {
    await this.#catchUpIfBehind();
    await this.#publishResult();
  }

  /**
   * Resolves once the message is on disk, and refuses it by throwing. A repeated message gets its first receipt.
   * `firstTaken` is for a message that the box once signed for at that time, and then lost.
   */
  async submit(message: Message, firstTaken?: Date): Promise<Receipt> {
    const arrival = this.#arrive(message, firstTaken);
    const underWay = this.#underWay;
    // A repeat gets the first copy's answer, even if the election has closed in between, and proofs are checked once.
    const admitting =
      underWay.get(arrival.id) ?? this.#admitInOrder(arrival).finally(() => underWay.delete(arrival.id));
    underWay.set(arrival.id, admitting);
    const receipt = await admitting;
    if (!isVoterMessage(message.kind)) await this.#publishResult();
    return receipt;
  }

  /**
   * Only voters' messages are checked side by side. Any other waits for those before it. So a ballot that came before
   * the close is stored before it, and a guardian who starts again cannot undo a shuffle that is still being verified.
   */
  async #admitInOrder(arrival: Arrival): Promise<Receipt> {
    if (isVoterMessage(arrival.message.kind))
      return this.#context.store.withBallotLock(this.#id, () => this.#admit(arrival));
    await Promise.allSettled(this.#underWay.values());
    return this.#admit(arrival);
  }

  #arrive(message: Message, firstTaken?: Date): Arrival {
    const digest = digestOf(message.body);
    const { clock, clockInDoubt } = this.times;
    return {
      message,
      digest,
      id: messageIdOf(message, digest),
      time: firstTaken ?? new Date(clock),
      isTimeInDoubt: () => !firstTaken && (clockInDoubt || this.times.clockInDoubt),
    };
  }

  async #admit(arrival: Arrival): Promise<Receipt> {
    const { board } = this;
    const { message, digest, time } = arrival;
    await this.#catchUpIfBehind();
    const authenticated = await board.authenticate(message, digest);
    if (arrival.isTimeInDoubt()) {
      const earlier = await this.#findReceipt(arrival);
      if (earlier) return earlier;
      throw clockWrong();
    }
    try {
      const step = board.examine(authenticated, board.timeAt(time));
      await this.#verify(message, step);
      // Without this check, a damaged ballot would be found only by the guardians, after the close had succeeded.
      if (message.kind === "close") await checkBeforeClose(this.#context.store, this.#id);
      if (this.#endsVoting(arrival)) await this.#context.store.waitForBallots(this.#id);
      await this.#context.store.noteTeam(this.#id, message);
      return await this.#append(arrival, authenticated, step.premise);
    } catch (error) {
      // The rules refuse a message that is on the board already, so only a refusal calls for a search for its receipt.
      const earlier = error instanceof Refusal && (await this.#findReceipt(arrival));
      if (!earlier) throw error;
      return earlier;
    }
  }

  async #verify(message: Message, step: Step): Promise<void> {
    const now = (): number => this.#context.clock.read().now;
    const begun = now();
    this.#failedProofs.demandRested(message, begun);
    try {
      await step.verify?.(this.board);
    } catch (error) {
      if (error instanceof Refusal) this.#failedProofs.note(message, begun, now());
      throw error;
    }
  }

  /** Entries' times never go back, so any entry after the closing time would make a waiting ballot late. */
  #endsVoting({ message: { kind }, time }: Arrival): boolean {
    const { phase, closes } = this.board.state;
    const isLast = kind === "stop" || kind === "close";
    return phase === "open" && !isVoterMessage(kind) && (isLast || time.toISOString() >= closes);
  }

  /** The board may have moved on while the proofs were checked, so the message is examined again. */
  #append(arrival: Arrival, authenticated: Authenticated, premise?: string): Promise<Receipt> {
    const { board } = this;
    const { message, digest } = arrival;
    return this.#inTurn(async () => {
      for (;;) {
        const time = board.timeAt(arrival.time);
        const step = board.examine(authenticated, time);
        // Every verifier would refuse a ballot that was checked for the group which its voter has just left.
        demand(step.premise === premise, "mismatch", "The office has moved this voter to another group meanwhile.");
        const receipt = board.receiptFor(this.#context.key, message, digest, time);
        if (await this.#context.store.append(this.#id, rowOf(message, receipt))) {
          board.extend(step, receipt);
          this.#context.onEntry?.(message.kind);
          return receipt;
        }
        await this.#catchUp();
        const earlier = await this.#findReceipt(arrival);
        if (earlier) return earlier;
      }
    });
  }

  async #findReceipt({ id }: Arrival): Promise<Receipt | undefined> {
    const receipt = await this.#context.store.readReceipt(this.#id, id);
    return receipt === undefined ? undefined : (JSON.parse(receipt) as Receipt);
  }

  /** Waits for a turn only if the store is ahead, so that readers do not queue behind ballots. */
  async #catchUpIfBehind(): Promise<void> {
    const { board } = this;
    const seen = board.length;
    const stored = await this.#context.store.length(this.#id);
    // This happens after a failover to a standby that lagged. Appending now would leave a gap in the chain.
    if (stored < seen) {
      const loss = `The database has ${stored} entries of election ${this.#id}, and this box has seen ${seen}`;
      throw new Outage("unavailable", `${loss}. Bring the lost ones back, or restart every box to go on without them.`);
    }
    if (stored > board.length) await this.#inTurn(async () => (stored > board.length ? this.#catchUp() : undefined));
  }

  /** Replays the entries that the board lacks. Their proofs were checked before they were stored. */
  async #catchUp(): Promise<void> {
    const { board } = this;
    for await (const stored of this.#context.store.entries(this.#id, board.length)) {
      const { entry, receipt } = demandNextEntry(this.#id, stored, board, this.#context.key.public);
      board.replay(entry, receipt);
    }
  }

  /** Runs `task` after all earlier ones have ended. Only such a task may extend the board. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  #publishResult(): Promise<void> | undefined {
    const { board } = this;
    const tally = finishedTally(board.state);
    if (!tally || this.times.clockInDoubt) return undefined;
    return (this.#counting ??= tally
      .result(board)
      .then(async (result) => {
        // The office may have begun another round meanwhile, and this result would not belong to it.
        if (finishedTally(board.state) !== tally) return;
        const arrival = this.#arrive(signMessage(board.state.setup, this.#context.key, "result", result));
        if (arrival.isTimeInDoubt()) return;
        await this.#append(arrival, await board.authenticate(arrival.message, arrival.digest));
      })
      .catch((error: unknown) => {
        // Another box has published it first.
        if (!(error instanceof Refusal && board.state.phase === "counted")) throw error;
      })
      .finally(() => (this.#counting = undefined)));
  }
}
