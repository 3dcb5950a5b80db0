import type { Engine } from "@ostrakon/crypto-lib";
import { Auditor, EntryRefusal } from "../board/auditor.js";
import type { Board } from "../board/board.js";
import type { Link } from "../board/state.js";
import type { BoxClient } from "../remote/box.js";
import { demandManifest, demandStatus, type Identity } from "./identity.js";
import type { Notes } from "./notes.js";

export type OnTask = (task: string, done: number, total: number) => void;

/** A guardian's own audit of the board, which tells how far it is. */
export class BoardReader {
  /** Entries that were verified before, and that the board no longer holds. */
  takenBack: readonly Link[];
  /** The box's clock and this device's, when the box last answered. */
  clocks: { readonly box: Date; readonly own: Date } | undefined;
  readonly #engine: Engine;
  readonly #box: BoxClient;
  readonly #identity: Identity;
  readonly #onTask: OnTask;
  #verified: Link | undefined;
  #auditor: Auditor;
  #taken = 0;
  /** The box's word, which serves only to show progress and to save a download. */
  #announced = 0;

  constructor(engine: Engine, box: BoxClient, identity: Identity, notes: Notes, onTask: OnTask) {
    this.#engine = engine;
    this.#box = box;
    this.#identity = identity;
    this.#verified = notes.verified;
    this.takenBack = notes.takenBack ?? [];
    this.#onTask = onTask;
    this.#auditor = this.#newAuditor();
  }

  async hasNews(): Promise<boolean> {
    const { entries, now, clock = now } = await demandStatus(this.#box, this.#identity.election);
    this.#announced = entries;
    this.clocks = { box: new Date(clock), own: new Date() };
    return entries > this.#taken;
  }

  async read(): Promise<Board> {
    await this.hasNews();
    try {
      return await this.#auditor.catchUp();
    } catch (error) {
      if (!(error instanceof EntryRefusal && this.#verified && error.position <= this.#verified.position)) throw error;
      this.takenBack = [...this.takenBack, this.#verified];
      this.#verified = undefined;
      this.#auditor = this.#newAuditor();
      return this.read();
    }
  }

  #newAuditor(): Auditor {
    this.#taken = 0;
    return new Auditor(this.#engine, (from) => this.#lines(from), {
      verified: this.#verified,
      onTaken: (state, { hash }) => {
        this.takenBack = this.takenBack.filter((lost) => lost.hash !== hash);
        if (this.#taken++ === 0) demandManifest(state.setup, this.#identity.manifestHash);
      },
      onTask: (...progress) => {
        this.#onTask(...progress);
      },
    });
  }

  async *#lines(from: number): AsyncIterable<string> {
    const task = from < this.#taken ? "Collecting the ballots that count" : "Checking the board";
    let done = 0;
    for await (const line of this.#box.board(this.#identity.election)(from)) {
      yield line;
      this.#onTask(task, ++done, Math.max(done, this.#announced - from));
    }
  }
}
