import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal, teamHashOf, type Board, type Checkers, type EntryRef } from "@ostrakon/protocol";
import { SilenceError, type BoxPort } from "@ostrakon/transport";
import { fetchStatus } from "../invitation.js";
import type { GuardianProfile } from "../key-holder.js";
import { check, FailedCheckError, type OnTask } from "../messages.js";
import { AuditedLines } from "./audited-lines.js";
import type { Checkpoint } from "./checkpoint.js";

interface ReaderSetup {
  readonly engine: Engine;
  readonly checkers?: Checkers;
  readonly box: BoxPort;
  readonly profile: GuardianProfile;
  readonly onTask?: OnTask;
  readonly now: () => Date;
}

/** Downloads and checks the board, and notices when the box takes back entries that were checked before. */
export class BoardReader {
  /** The box's clock and this device's, when the box last answered. */
  clocks = { box: new Date(), own: new Date() };
  audited = new AuditedLines();
  readonly #setup: ReaderSetup;
  #verified: EntryRef | undefined;
  #takenBack: readonly EntryRef[];
  #auditor: Auditor;
  /** How many entries the box's status counts. It tells a download that ends early from a board that is shorter. */
  #announced = 0;
  /** How far the box's time is ahead of this device's. */
  #boxAheadMs = 0;

  constructor(setup: ReaderSetup, { verified, takenBack = [] }: Checkpoint) {
    this.#setup = setup;
    this.#verified = verified;
    this.#takenBack = takenBack;
    this.#auditor = this.#startAudit();
  }

  get checkpoint(): Checkpoint {
    return { verified: this.#verified, takenBack: this.#takenBack };
  }

  /** The time by which the box judges a ballot. An audit can take minutes, so this runs on between the box's answers. */
  get boxTime(): string {
    return new Date(this.#setup.now().getTime() + this.#boxAheadMs).toISOString();
  }

  /** Whether the board's length has changed since the box last answered. */
  async checkForNews(): Promise<boolean> {
    const before = this.#announced;
    const { entries, now, clock = now } = await fetchStatus(this.#setup.box, this.#setup.profile.election);
    this.#announced = entries;
    this.clocks = { box: new Date(clock), own: this.#setup.now() };
    this.#boxAheadMs = Date.parse(now) - this.clocks.own.getTime();
    return entries !== before;
  }

  async read(): Promise<Board> {
    await this.checkForNews();
    // An audit reads only new entries, so it would not see that the board has become shorter.
    if (this.#announced < this.audited.length) this.#auditor = this.#startAudit();
    const start = this.audited.length;
    try {
      const board = await this.#auditor.catchUp();
      this.#verified = { position: board.length - 1, hash: board.hash };
      return board;
    } catch (error) {
      // The audit has taken in another election's manifest, and would go on with that board.
      if (error instanceof FailedCheckError) this.#auditor = this.#startAudit();
      if (!(error instanceof EntryRefusal && this.#verified)) throw error;
      if (error.position <= this.#verified.position) {
        this.#takenBack = [...this.#takenBack, this.#verified];
        this.#verified = undefined;
      } else if (start === 0 || error.reason !== "broken-chain") throw error;
      this.#auditor = this.#startAudit();
      return this.read();
    }
  }

  #startAudit(): Auditor {
    const { engine, checkers, profile, onTask } = this.#setup;
    this.audited = new AuditedLines();
    return new Auditor(engine, (from) => this.#download(from), {
      checkers,
      verified: this.#verified,
      onTaken: ({ setup }, { hash }, line) => {
        this.#takenBack = this.#takenBack.filter((lost) => lost.hash !== hash);
        this.audited.add(line);
        if (this.audited.length > 1) return;
        // A draft can change an election's team, so the key holder compares that on the whole board.
        const { format, id } = setup.manifest;
        check(format === 1 ? teamHashOf(setup) === profile.teamHash : id === profile.election, "another-manifest");
      },
      onShuffle: (params, done, total) => onTask?.({ code: "checking-shuffle", params }, done, total),
    });
  }

  async *#download(from: number): AsyncIterable<string> {
    const { box, profile, onTask } = this.#setup;
    const code = from < this.audited.length ? "collecting-ballots" : "checking-board";
    let done = 0;
    for await (const line of box.board(profile.election)(from)) {
      yield line;
      done++;
      onTask?.({ code, params: {} }, done, Math.max(done, this.#announced - from));
    }
    if (from + done < this.#announced)
      throw new SilenceError(`The download of the board broke off after ${from + done} of ${this.#announced} entries.`);
  }
}
