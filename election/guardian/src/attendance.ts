/** One visit of a guardian to the ballot box, by command or in the page. */
import type { Context } from "@ostrakon/crypto-lib";
import { awaitedGuardians, clockDisagreement, demand, Refusal } from "@ostrakon/protocol";
import type { Board, ElectionState, Message, MessageKind } from "@ostrakon/protocol";
import { ShuffledTally, turnOf } from "@ostrakon/protocol/threshold";
import { SilenceError, UnavailableError, type BoardCopy, type BoxPort, type Outcome } from "@ostrakon/transport";
import { BoardReader, type OnTask } from "./board-reader.js";
import { guardianStep, tiedTo } from "./guardian.js";
import { signingKeyOf, type Identity } from "./identity.js";
import { openNotes, sealNotes, type Notebook, type Notes } from "./notes.js";
import { updateCopy, type CopyOutcome } from "./own-copy.js";
import { reportOf, type GuardianReport, type Obstacle } from "./report.js";
import { reviewOf, type BoardReview } from "./review.js";
import { LostNonces, type GuardianSecrets } from "./secrets.js";

export interface Attendance {
  readonly context: Context;
  readonly box: BoxPort;
  readonly identity: Identity;
  readonly notebook: Notebook;
  /** Where the guardian keeps the board that it has checked, for a box that loses its own. */
  readonly copy?: BoardCopy;
  /** Stay until the key is made or the votes are counted, even while the box is away. */
  readonly wait: boolean;
  /** The hash of the only closed board that the guardian would go on with. */
  readonly expectedBoard?: string;
  /** Whether the guardian agrees to sign this closed board and to decrypt it. */
  readonly approve: (review: BoardReview, report: GuardianReport) => Promise<boolean>;
  /** Each time that there is nothing more to do on the board as it is. */
  readonly onReport: (report: GuardianReport) => void;
  /** What was done, or what keeps the guardian waiting. */
  readonly onNews: (news: string) => void;
  readonly onTask: OnTask;
}

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

const DONE: Readonly<Partial<Record<MessageKind, string>>> = {
  "guardian-key": "Published your part of the election's key.",
  "guardian-shares": "Sent the other guardians their shares.",
  "guardian-confirmation": "Checked the shares that you were sent, and confirmed the key.",
  attestation: "Signed the closed board.",
  commitment: "Committed to your part of the decryption.",
  reveal: "Sent your part of the decryption.",
  response: "Proved your part of the decryption.",
  shuffle: "Shuffled ballots, and proved it.",
  decryption: "Sent your part of the decryption of a batch of ballots.",
};
const NOTES_LOST =
  "This device has no notes of your earlier visits. Compare the ceremony fingerprint with the other guardians again.";
const TAKEN_BACK =
  "The ballot box has taken back entries that you had seen, so ballots may be missing. Tell the officer and the other guardians. Keep your copy of the board, from which the box's operator may be able to put them back.";

const pause = (count: number): Promise<void> =>
  new Promise((resume) => setTimeout(resume, Math.min(FIRST_PAUSE_MS * 1.3 ** count, LONGEST_PAUSE_MS)));

function taskIn({ tally }: ElectionState): string {
  if (!tally) return "Working on the key";
  return tally instanceof ShuffledTally && turnOf(tally.round) ? "Shuffling" : "Decrypting";
}

class Visit {
  readonly #given: Attendance;
  readonly #reader: BoardReader;
  #notes: Notes;
  #secrets: GuardianSecrets;
  #notesLost: boolean | undefined;
  #copied: CopyOutcome | undefined;

  constructor(given: Attendance, notes: Notes) {
    const { context, box, identity, onTask } = given;
    this.#given = given;
    this.#notes = notes;
    this.#secrets = { ...notes, key: signingKeyOf(identity) };
    this.#reader = new BoardReader(context.engine, box, identity, notes, onTask);
  }

  async run(): Promise<GuardianReport> {
    const { wait, onReport } = this.#given;
    for (;;) {
      const report = await this.#patiently(wait, () => this.#takeTurns());
      onReport(report);
      if (!wait || !report.waiting) return report;
      for (let count = 0; !(await this.#patiently(wait, () => this.#reader.hasNews())); count++) await pause(count);
      // A box whose count of entries keeps changing must not be asked in a tight loop.
      await pause(0);
    }
  }

  async #takeTurns(): Promise<GuardianReport> {
    const { context, approve, onTask } = this.#given;
    for (let board = await this.#read(); ;) {
      const { state } = board;
      // An entry's time can never be taken back, but looking at the board does no harm.
      if (this.#hasTurn(state) && this.#clockDisagreement(state)) return this.#report(board, "clocks-disagree");
      if (state.phase === "closed" && state.closedBoard && !this.#secrets.closedBoard) {
        const report = this.#report(board, "unapproved");
        if (!(await approve(reviewOf(state, state.closedBoard), report))) return report;
        await this.#keep({ ...this.#secrets, closedBoard: state.closedBoard });
      }
      const step = await guardianStep(context, board, this.#secrets, (done, total) => {
        onTask(taskIn(state), done, total);
      }).catch((error: unknown) => {
        if (error instanceof LostNonces) return "needs-round" as const;
        throw error;
      });
      if (!step || step === "needs-round") return this.#report(board, step);
      await this.#keep(step.secrets);
      board = await this.#say(board, step.messages);
    }
  }

  async #read(): Promise<Board> {
    const board = await this.#reader.read();
    const { guardians, shares, closedBoard } = board.state;
    const expected = !closedBoard || closedBoard === (this.#given.expectedBoard ?? closedBoard);
    demand(expected, "mismatch", "The ballot box shows another closed board than the one whose hash you gave.");
    this.#notesLost ??= !this.#secrets.ceremony && shares.has(guardians.indexOf(this.#secrets.key.public) + 1);
    const verified = { position: board.length - 1, hash: board.hash };
    await this.#keep(tiedTo(board, this.#secrets), verified);
    const { box, identity, copy, onTask } = this.#given;
    this.#copied = copy && (await updateCopy(copy, board, this.#reader.hashes, box.board(identity.election), onTask));
    return board;
  }

  #clockDisagreement({ setup }: ElectionState): string | undefined {
    const { box, own } = this.#reader.clocks;
    return clockDisagreement(box, own, setup.manifest.timezone);
  }

  /** A guardian signs the closed board also when a round has begun without it. */
  #hasTurn(state: ElectionState): boolean {
    const own = state.guardians.indexOf(this.#secrets.key.public) + 1;
    return awaitedGuardians(state).includes(own) || (state.phase === "closed" && !state.attested.has(own));
  }

  async #keep(secrets: GuardianSecrets, verified = this.#notes.verified): Promise<void> {
    const { context, identity, notebook } = this.#given;
    const { election, ceremony, closedBoard, round } = secrets;
    const { takenBack } = this.#reader;
    const notes = { election, ceremony, closedBoard, round, verified, takenBack, rewritten: this.#notes.rewritten };
    await notebook.write(sealNotes(context.random, identity, notes));
    [this.#notes, this.#secrets] = [notes, secrets];
  }

  /** Sends the messages of one step, and gives the board after them. */
  async #say(board: Board, messages: readonly Message[]): Promise<Board> {
    const { box, wait, onNews, onTask } = this.#given;
    const { length } = board;
    const [{ kind }] = messages;
    const isShuffle = kind === "shuffle";
    let position = 0;
    for (const [i, message] of messages.entries()) {
      if (isShuffle) onTask("Sending the shuffle", i, messages.length);
      if (isShuffle && message === messages.at(-1))
        onNews("The ballot box is checking your shuffle, which can take many minutes.");
      // A shuffle is not stored, so giving up would throw all its work away.
      const send = (): Promise<Outcome> => box.send(board.state.setup.manifest, message);
      const outcome = await this.#patiently(wait || isShuffle, send);
      if (!outcome.accepted) {
        // A message from an interrupted visit, or the office's new round, may have come first.
        const latest = ["out-of-turn", "duplicate"].includes(outcome.reason) && (await this.#read());
        if (latest && latest.length > length + i) return latest;
        throw new Refusal("mismatch", `The ballot box refused your message (${outcome.reason}): ${outcome.detail}`);
      }
      position = outcome.receipt.position;
    }
    const after = await this.#read();
    if (position < length || after.length <= position) {
      throw new UnavailableError("The ballot box gave a receipt for your message, but does not show it on the board.");
    }
    onNews(DONE[kind] ?? "");
    return after;
  }

  async #patiently<T>(patient: boolean, attempt: () => Promise<T>): Promise<T> {
    for (let count = 0; ; count++) {
      try {
        return await attempt();
      } catch (error) {
        if (!patient || !(error instanceof SilenceError)) throw error;
        if (count === 0) this.#given.onNews(`${error.message} Trying again until it answers.`);
        await pause(count);
      }
    }
  }

  #report(board: Board, obstacle?: Obstacle): GuardianReport {
    const { takenBack = [], rewritten } = this.#notes;
    const warnings = [
      this.#notesLost && board.state.phase !== "counted" ? [NOTES_LOST] : [],
      takenBack.length > 0 || rewritten || this.#copied?.isAhead ? [TAKEN_BACK] : [],
      this.#copied?.warning ?? [],
    ].flat();
    const clocks = { now: this.#reader.now, clockDisagreement: this.#clockDisagreement(board.state) };
    return reportOf(board, this.#given.identity, { ...clocks, warnings, obstacle });
  }
}

/**
 * Audits the board, and does all that is this guardian's turn. It may be interrupted anywhere and called again. Rejects
 * with a `Refusal` where the board or a share is wrong.
 */
export async function attend(attendance: Attendance): Promise<GuardianReport> {
  const text = await attendance.notebook.read();
  const notes = text === undefined ? undefined : openNotes(attendance.identity, text);
  return new Visit(attendance, notes ?? {}).run();
}
