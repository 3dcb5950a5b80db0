import type { Engine } from "@ostrakon/crypto-lib";
import { clockDisagreementOf, isCeremonyMessage, type Board, type Checkers, type Message } from "@ostrakon/protocol";
import type { BoardCopy, BoxPort, Outcome } from "@ostrakon/transport";
import type { KeyHolder, KeyRequest } from "../key-holder.js";
import { check, FailedCheckError, GuardianError, type Notice, type OnTask } from "../messages.js";
import { updateCopy, type CopyOutcome } from "./board-copy.js";
import { BoardReader } from "./board-reader.js";
import type { CheckpointStore } from "./checkpoint.js";
import { pause, retryWhileSilent } from "./patience.js";
import { isOver } from "./progress.js";
import { reportOf, type GuardianReport, type Obstacle } from "./report.js";
import { hasTurn, prepareRequest, summaryOf } from "./requests.js";
import { reviewOf, type BoardReview } from "./review.js";

export interface AuditorSetup {
  readonly engine: Engine;
  /** Who checks the ballots. By default the calling thread does, with the engine. */
  readonly checkers?: Checkers;
  readonly box: BoxPort;
  readonly holder: KeyHolder;
  readonly checkpoints: CheckpointStore;
  /** Where the guardian keeps the board that it has checked, for a box that loses its own. */
  readonly copy?: BoardCopy;
  /** Stay until the key is made or the votes are counted, even while the box does not answer. */
  readonly wait?: boolean;
  /** The hash of the only closed board that the guardian would go on with. */
  readonly expectedBoard?: string;
  /** Asks whether the guardian agrees to sign this closed board and to decrypt it. */
  readonly approve: (review: BoardReview, report: GuardianReport) => Promise<boolean>;
  /** Called each time that there is nothing more to do on the board as it is. */
  readonly onReport?: (report: GuardianReport) => void;
  /** Hears what was sent, and what keeps the guardian waiting. */
  readonly onNews?: (news: Notice) => void;
  readonly onTask?: OnTask;
  /** This device's clock. */
  readonly now?: () => Date;
  /** Takes the place of the timer between two questions to the box. */
  readonly sleep?: (ms: number) => Promise<unknown>;
}

/** Checks the board for one guardian, and carries its key holder's messages to the box. It holds no secret. */
export class GuardianAuditor {
  readonly #setup: AuditorSetup;
  readonly #reader: BoardReader;
  readonly #now: () => Date;
  /** The board shows that this key has dealt, and the holder had no notes of that. */
  #areNotesLost: boolean | undefined;
  #copied: CopyOutcome | undefined;

  constructor(setup: AuditorSetup) {
    const { engine, checkers, box, holder, checkpoints, onTask, now = () => new Date() } = setup;
    this.#setup = setup;
    this.#now = now;
    this.#reader = new BoardReader(
      { engine, checkers, box, profile: holder.profile, onTask, now },
      checkpoints.checkpoint,
    );
  }

  /**
   * Audits what is new on the board, and does all that is this guardian's turn. It may be interrupted anywhere, and called
   * again once it has ended. `asGuardianError` takes each of its foreseen failures.
   */
  async attend(): Promise<GuardianReport> {
    const { wait = false, onReport } = this.#setup;
    for (;;) {
      const report = await this.#retry(wait, () => this.#takeTurns());
      onReport?.(report);
      if (!wait || !report.waiting) return report;
      for (let count = 0; !(await this.#retry(wait, () => this.#reader.checkForNews())); count++)
        await pause(this.#setup, count);
      // A box whose count of entries keeps changing must not be asked in a tight loop.
      await pause(this.#setup, 0);
    }
  }

  async #takeTurns(): Promise<GuardianReport> {
    const { holder, approve, onTask } = this.#setup;
    const { key } = holder.profile;
    for (let board = await this.#read(); ;) {
      const { state } = board;
      // An entry's time can never be taken back, but looking at the board does no harm.
      const clocks = clockDisagreementOf(
        this.#reader.clocks.box,
        this.#reader.clocks.own,
        state.setup.manifest.timezone,
      );
      const now = this.#now();
      if (clocks)
        return this.#report(board, hasTurn(state, key, now) ? { code: "clocks-disagree", params: clocks } : undefined);
      const promises = await holder.readPromises();
      if (state.phase === "closed" && state.closedBoard && !promises.closedBoard) {
        const report = this.#report(board, { code: "unapproved", params: {} });
        if (!(await approve(reviewOf(state, state.closedBoard, promises), report))) return report;
        await holder.approve(summaryOf(state, key));
      }
      const request = await prepareRequest(board, key, this.#now());
      if (!request) return this.#report(board);
      const task: Notice = { code: "computing", params: { kind: request.kind } };
      const messages = await holder
        .answer(summaryOf(state, key), request, (done, total) => onTask?.(task, done, total))
        .catch((error: unknown) => {
          if (!(error instanceof GuardianError && error.problem.code === "nonces-lost")) throw error;
        });
      if (!messages) return this.#report(board, { code: "needs-round", params: {} });
      board = await this.#publish(board, request.kind, messages);
    }
  }

  async #read(): Promise<Board> {
    const { box, holder, checkpoints, copy, expectedBoard, onTask } = this.#setup;
    const board = await this.#reader.read();
    const { guardians, shares, closedBoard } = board.state;
    const { key, election } = holder.profile;
    check(!closedBoard || closedBoard === (expectedBoard ?? closedBoard), "closed-board-unexpected");
    this.#areNotesLost ??= shares.has(guardians.indexOf(key) + 1) && !(await holder.readPromises()).ceremony;
    await holder.follow(summaryOf(board.state, key));
    await checkpoints.saveCheckpoint(this.#reader.checkpoint);
    this.#copied = copy && (await updateCopy(copy, board, this.#reader.audited, box.board(election), onTask));
    return board;
  }

  /** Sends the holder's answer to one request, and gives the board after it. */
  async #publish(board: Board, kind: KeyRequest["kind"], messages: readonly Message[]): Promise<Board> {
    const { box, holder, wait = false, onNews, onTask } = this.#setup;
    const { length } = board;
    const isShuffle = kind === "shuffle" || kind === "blinding";
    let position = 0;
    for (const [i, message] of messages.entries()) {
      if (isShuffle) onTask?.({ code: "sending-shuffle", params: {} }, i, messages.length);
      if (isShuffle && i === messages.length - 1) onNews?.({ code: "box-checking-shuffle", params: {} });
      const send = (): Promise<Outcome> => box.send(board.state.setup.manifest, message);
      // A shuffle is not stored, so giving up would throw all its work away.
      const outcome = await this.#retry(wait || isShuffle, send);
      if (!outcome.accepted) {
        const { reason, detail } = outcome;
        // Another guardian, a message from an interrupted visit, or a new list of guardians may have come first.
        const mayBeOvertaken = ["out-of-turn", "duplicate"].includes(reason) || isCeremonyMessage(kind);
        const latest = mayBeOvertaken && (await this.#read());
        if (latest && latest.length > length + i) return latest;
        throw new FailedCheckError({ code: "message-refused", params: { reason, detail } });
      }
      position = outcome.receipt.position;
    }
    const after = await this.#read();
    if (position < length || after.length <= position) throw new GuardianError({ code: "message-hidden", params: {} });
    const { guardians, tally } = after.state;
    const isUnfinished = kind === "decryption" && tally?.awaited().includes(guardians.indexOf(holder.profile.key) + 1);
    if (!isUnfinished) onNews?.({ code: `sent-${kind}`, params: {} });
    return after;
  }

  #retry<T>(isPatient: boolean, attempt: () => Promise<T>): Promise<T> {
    return retryWhileSilent({ ...this.#setup, isPatient }, attempt);
  }

  #report(board: Board, obstacle?: Obstacle): GuardianReport {
    const { takenBack = [], rewritten } = this.#setup.checkpoints.checkpoint;
    const warnings: Notice[] = [];
    if (this.#areNotesLost && !isOver(board.state.phase)) warnings.push({ code: "notes-lost", params: {} });
    if (takenBack.length > 0 || rewritten || this.#copied?.isAhead) warnings.push({ code: "taken-back", params: {} });
    if (this.#copied?.warning) warnings.push(this.#copied.warning);
    return reportOf(board, this.#setup.holder.profile, { now: this.#reader.boxTime, warnings, obstacle });
  }
}
