import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal, type Board, type EntryRef } from "@ostrakon/protocol";
import { SilenceError, type BoxPort } from "@ostrakon/transport";
import { demandManifest, demandStatus, type Identity } from "./identity.js";
import type { Notes } from "./notes.js";

export type OnTask = (task: string, done: number, total: number) => void;

/** A guardian's own audit of the board, which tells how far it is. */
export class BoardReader {
  /** Entries that were verified before, and that the board no longer holds. */
  takenBack: readonly EntryRef[];
  /** The box's clock and this device's, when the box last answered. */
  clocks = { box: new Date(), own: new Date() };
  /** The hash of each entry that the audit has taken. */
  hashes: string[] = [];
  readonly #engine: Engine;
  readonly #box: BoxPort;
  readonly #identity: Identity;
  readonly #onTask: OnTask;
  #verified: EntryRef | undefined;
  #auditor: Auditor;
  /** How many entries the box's status counts. It tells a download that ends early from a board that is shorter. */
  #announced = 0;
  /** How far the box's time is ahead of this device's. */
  #boxAheadMs = 0;

  constructor(engine: Engine, box: BoxPort, identity: Identity, notes: Notes, onTask: OnTask) {
    this.#engine = engine;
    this.#box = box;
    this.#identity = identity;
    this.#verified = notes.verified;
    this.takenBack = notes.takenBack ?? [];
    this.#onTask = onTask;
    this.#auditor = this.#newAuditor();
  }

  /** The time by which the box judges a ballot. An audit can take minutes, so it runs on between answers. */
  get now(): string {
    return new Date(Date.now() + this.#boxAheadMs).toISOString();
  }

  /** Whether the board's length has changed since the box last answered. */
  async hasNews(): Promise<boolean> {
    const before = this.#announced;
    const { entries, now, clock = now } = await demandStatus(this.#box, this.#identity.election);
    this.#announced = entries;
    this.clocks = { box: new Date(clock), own: new Date() };
    this.#boxAheadMs = Date.parse(now) - Date.now();
    return entries !== before;
  }

  async read(): Promise<Board> {
    await this.hasNews();
    // An auditor reads only what is new, and so does not see a board change behind it.
    if (this.#announced < this.hashes.length) this.#auditor = this.#newAuditor();
    const start = this.hashes.length;
    try {
      const board = await this.#auditor.catchUp();
      this.#verified = { position: board.length - 1, hash: board.hash };
      return board;
    } catch (error) {
      if (!(error instanceof EntryRefusal && this.#verified)) throw error;
      if (error.position <= this.#verified.position) {
        this.takenBack = [...this.takenBack, this.#verified];
        this.#verified = undefined;
      } else if (start === 0 || error.reason !== "broken-chain") throw error;
      this.#auditor = this.#newAuditor();
      return this.read();
    }
  }

  #newAuditor(): Auditor {
    this.hashes = [];
    return new Auditor(this.#engine, (from) => this.#lines(from), {
      verified: this.#verified,
      onTaken: (state, { hash }) => {
        this.takenBack = this.takenBack.filter((lost) => lost.hash !== hash);
        if (this.hashes.push(hash) === 1) demandManifest(state.setup, this.#identity.manifestHash);
      },
      onTask: (...progress) => {
        this.#onTask(...progress);
      },
    });
  }

  async *#lines(from: number): AsyncIterable<string> {
    const task = from < this.hashes.length ? "Collecting the ballots that count" : "Checking the board";
    let done = 0;
    for await (const line of this.#box.board(this.#identity.election)(from)) {
      yield line;
      this.#onTask(task, ++done, Math.max(done, this.#announced - from));
    }
    if (from + done < this.#announced)
      throw new SilenceError(`The download of the board broke off after ${from + done} of ${this.#announced} entries.`);
  }
}
