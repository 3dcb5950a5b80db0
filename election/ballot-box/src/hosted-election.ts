import { finishedTally, isVoterMessage, Refusal, signMessage } from "@ostrakon/protocol";
import type { Board, BoxTimes, Message, Posted, Receipt, Step } from "@ostrakon/protocol";
import { digestOfJson } from "@ostrakon/protocol/encoding";
import { HttpError } from "@ostrakon/server-kit";
import { ElectionClock, type Clock } from "./clock.js";
import { CommitQueue } from "./commit-queue.js";
import { FailedProofs } from "./failed-proofs.js";
import { checkBeforeClose } from "./storage/integrity.js";
import { bodyJsonOf, messageIdOf } from "./storage/rows.js";
import { StoredBoard, type Candidate, type StorageContext } from "./stored-board.js";

/** What all of a box's elections share. */
export interface BoxContext extends StorageContext {
  readonly clock: Clock;
}

interface Arrival {
  /** A ballot is judged by when it came, not by when its proofs were done. */
  readonly time: string;
  /** Whether the clock may have been wrong. Call it once the board has caught up, since the last entry's time counts. */
  isTimeInDoubt(): boolean;
}

/** A message whose signature holds. */
type Signed = Omit<Candidate, "premise">;

const clockWrong = (): HttpError =>
  new HttpError(
    503,
    "clock-wrong",
    "The ballot box's clock has jumped, so it takes nothing for now. Try again later, and tell the organiser if this lasts.",
    { retryAfterSeconds: 2 },
  );

/** One election in the box. It checks messages by the board's rules, and stores those that pass. */
export class HostedElection {
  readonly stored: StoredBoard;
  readonly board: Board;
  readonly clock: ElectionClock;
  readonly #context: BoxContext;
  readonly #id: string;
  readonly #commits: CommitQueue;
  readonly #underWay = new Map<string, Promise<unknown>>();
  readonly #failedProofs = new FailedProofs();
  /** How many of those under way are voters' messages. */
  #takenIn = 0;
  #counting: Promise<void> | undefined;

  /** `first` is the manifest's message, whether it is stored yet or not. */
  constructor(context: BoxContext, first: Message) {
    this.#context = context;
    this.clock = new ElectionClock(context.clock);
    this.stored = new StoredBoard(context, first);
    this.board = this.stored.board;
    this.#id = this.stored.id;
    this.#commits = new CommitQueue(
      (group) => this.stored.append(group),
      () => this.#takenIn,
    );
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

  /** Brings the board up to what is stored, by this process before a restart or by another box. */
  async refresh(): Promise<void> {
    await this.stored.catchUp();
    await this.#publishResult();
  }

  /**
   * Resolves once the message is on disk, and refuses it by throwing. A repeated message gets its first receipt.
   * `firstTaken` is for a message that the box once signed for at that time, and then lost.
   */
  async submit(message: Message, firstTaken?: Date): Promise<Receipt> {
    const arrival = this.#arrive(firstTaken);
    const { id, authenticate } = this.#prepare(message, arrival);
    const admit = async (): Promise<Receipt> => {
      await this.#catchUpFor(message.kind === "ballot");
      return this.#admit(await authenticate(), arrival);
    };
    if (isVoterMessage(message.kind)) return this.#once(id, () => this.#takeIn(admit));
    // Only voters' messages are checked side by side. Any other waits for those before it. So a ballot that came before
    // the close is stored before it, and a guardian who starts again cannot undo a shuffle that is still being verified.
    const receipt = await this.#once(id, () => Promise.allSettled(this.#underWay.values()).then(admit));
    await this.#publishResult();
    return receipt;
  }

  /**
   * `submit` for a text that may be a ballot, which the checkers read in place of this thread. It resolves to undefined,
   * and stores nothing, unless the text is a well-formed ballot within the limits.
   */
  submitBallot(text: string, limits: Posted["limits"]): Promise<Receipt | undefined> {
    const arrival = this.#arrive();
    const { time } = arrival;
    const admit = async (): Promise<Receipt | undefined> => {
      await this.#catchUpFor(true);
      const authenticated = await this.board.readPosted({ text, limits, time });
      if (authenticated?.bodyJson === undefined) return undefined;
      const { message, digest, bodyJson } = authenticated;
      const id = messageIdOf(message, digest);
      // A repeat may be spelled differently.
      return this.#once(id, () => this.#admit({ authenticated, bodyJson, id, time }, arrival));
    };
    return this.#once(`text ${digestOfJson(text)}`, () => this.#takeIn(admit));
  }

  #arrive(firstTaken?: Date): Arrival {
    if (firstTaken) return { time: firstTaken.toISOString(), isTimeInDoubt: () => false };
    const { clock, clockInDoubt } = this.times;
    // The clock is costly to read, and only an entry from after this moment can put it in doubt.
    const isTimeInDoubt = (): boolean => clockInDoubt || (this.board.time > clock && this.times.clockInDoubt);
    return { time: clock, isTimeInDoubt };
  }

  #prepare(message: Message, { time }: Arrival): { id: string; authenticate: () => Promise<Signed> } {
    const bodyJson = bodyJsonOf(message);
    const digest = digestOfJson(bodyJson);
    const id = messageIdOf(message, digest);
    return {
      id,
      authenticate: async () => ({ authenticated: await this.board.authenticate(message, digest), bodyJson, id, time }),
    };
  }

  /** A repeat gets the first copy's answer, even if the election has closed in between, and proofs are checked once. */
  #once<T>(key: string, work: () => Promise<T>): Promise<T> {
    const underWay = this.#underWay;
    const working = (underWay.get(key) as Promise<T> | undefined) ?? work().finally(() => underWay.delete(key));
    underWay.set(key, working);
    return working;
  }

  /** Runs `work` on a voter's message so that a close on any box waits for it, and a group for a moment. */
  async #takeIn<T>(work: () => Promise<T>): Promise<T> {
    this.#takenIn++;
    try {
      return await this.#context.store.withBallotLock(this.#id, work);
    } finally {
      this.#takenIn--;
    }
  }

  /**
   * An open election's ballot costs no query. Its signature depends only on the manifest, which is final by then, and
   * the board catches up before the ballot is stored or refused.
   */
  #catchUpFor(isBallot: boolean): Promise<void> | undefined {
    return isBallot && this.board.state.phase === "open" ? undefined : this.stored.catchUp();
  }

  async #admit(signed: Signed, arrival: Arrival): Promise<Receipt> {
    const { message } = signed.authenticated;
    if (arrival.isTimeInDoubt()) {
      const earlier = await this.stored.findReceipt(signed.id);
      if (earlier) return earlier;
      throw clockWrong();
    }
    const demandSoundTime = (): void => {
      if (arrival.isTimeInDoubt()) throw clockWrong();
    };
    try {
      const timed = { ...signed, demandSoundTime };
      return await (isVoterMessage(message.kind) ? this.#admitVoters(timed) : this.#admitOther(timed));
    } catch (error) {
      // The rules refuse a message that is on the board already, so only a refusal calls for a search for its receipt.
      const earlier = error instanceof Refusal && (await this.stored.findReceipt(signed.id));
      if (!earlier) throw error;
      return earlier;
    }
  }

  #examine({ authenticated, time }: Signed): Step {
    const { board } = this;
    return board.examine(authenticated, board.timeAt(time));
  }

  /** Another box may have stored what the message builds on, so a refusal stands only once the board has caught up. */
  async #admitVoters(signed: Signed): Promise<Receipt> {
    const { board } = this;
    const { length } = board;
    const verifyAndStore = async (step: Step): Promise<Receipt> => {
      await step.verify?.(board);
      return this.#commits.add({ ...signed, premise: step.premise });
    };
    let first: Step | undefined;
    try {
      first = this.#examine(signed);
      return await verifyAndStore(first);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.stored.catchUp();
      if (board.length === length) throw error;
      const second = this.#examine(signed);
      if (first && first.premise === second.premise) throw error;
      return verifyAndStore(second);
    }
  }

  async #admitOther(signed: Signed): Promise<Receipt> {
    const { store, clock } = this.#context;
    const { message } = signed.authenticated;
    const step = this.#examine(signed);
    const begun = clock.read().now;
    this.#failedProofs.demandRested(message, begun);
    try {
      await step.verify?.(this.board);
    } catch (error) {
      if (error instanceof Refusal) this.#failedProofs.note(message, begun, clock.read().now);
      throw error;
    }
    // Without this check, a damaged ballot would be found only by the guardians, after the close had succeeded.
    if (message.kind === "close") await checkBeforeClose(store, this.#id);
    if (this.#endsVoting(message, signed.time)) await store.waitForBallots(this.#id);
    await store.noteTeam(this.#id, message);
    return this.#commits.add({ ...signed, premise: step.premise });
  }

  /** Entries' times never go back, so any entry after the closing time would make a waiting ballot late. */
  #endsVoting({ kind }: Message, time: string): boolean {
    const { phase, closes } = this.board.state;
    return phase === "open" && (kind === "stop" || kind === "close" || time >= closes);
  }

  #publishResult(): Promise<void> | undefined {
    if (!finishedTally(this.board.state) || this.times.clockInDoubt) return undefined;
    return (this.#counting ??= this.#publishWhileDue().finally(() => (this.#counting = undefined)));
  }

  /** Publishes the result, or the step with the write-ins that comes before it. */
  async #publishWhileDue(): Promise<void> {
    const { board } = this;
    for (let tally; (tally = finishedTally(board.state));) {
      const { length } = board;
      try {
        const { kind, body } = (await tally.interim?.(board)) ?? {
          kind: "result" as const,
          body: await tally.result(board),
        };
        // The office may have begun another round meanwhile, and this result would not belong to it.
        if (finishedTally(board.state) !== tally) return;
        const arrival = this.#arrive();
        if (arrival.isTimeInDoubt()) return;
        const message = signMessage(board.state.setup, this.#context.key, kind, body);
        await this.#commits.add({ ...(await this.#prepare(message, arrival).authenticate()), premise: undefined });
      } catch (error) {
        // Otherwise another box has published it first.
        if (!(error instanceof Refusal) || board.length === length) throw error;
      }
    }
  }
}
