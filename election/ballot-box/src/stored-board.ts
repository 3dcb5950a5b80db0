import type { Engine } from "@ostrakon/crypto-lib";
import { Board, demand, entryHash, trackerIn } from "@ostrakon/protocol";
import type {
  Authenticated,
  Checkers,
  Entry,
  Message,
  MessageKind,
  Receipt,
  SigningKey,
  Step,
} from "@ostrakon/protocol";
import { Outage } from "@ostrakon/server-kit/database";
import type { Signer } from "./signer.js";
import { damageAt, demandNextRow, rowOf } from "./storage/rows.js";
import type { Store, StoredEntry } from "./storage/store.js";

export interface StorageContext {
  readonly engine: Engine;
  /** By default, ballots are checked on the calling thread, with the engine. */
  readonly checkers?: Checkers;
  readonly store: Store;
  readonly key: SigningKey;
  readonly signer: Signer;
  /** Is called for each entry that this box has stored. */
  readonly onEntry?: (kind: MessageKind) => void;
}

/** A message whose signature and proofs hold. */
export interface Candidate {
  readonly authenticated: Authenticated;
  /** The body's canonical JSON. */
  readonly bodyJson: string;
  /** Identifies the message, so that a repeat is recognised. */
  readonly id: string;
  /** When it came. Its entry gets this time, unless the entry before it has a later one. */
  readonly time: string;
  /** Throws if the board's last entry, which may be another box's, puts that time in doubt. */
  readonly demandSoundTime?: () => void;
  /** That of the step which was verified. */
  readonly premise: string | undefined;
}

/** A candidate's receipt, or why it gets none. */
export type Outcome = { readonly receipt: Receipt } | { readonly error: unknown };

/** A candidate with its place in the chain. */
interface Link {
  readonly candidate: Candidate;
  readonly step: Step;
  readonly unsigned: Omit<Receipt, "boxSignature">;
  readonly hash: Uint8Array;
  readonly hashInHex: string;
}

/** A board that never has an entry which its store lacks, so that nobody can read of one that is not on disk. */
export class StoredBoard {
  readonly board: Board;
  readonly id: string;
  readonly #context: StorageContext;
  readonly #offsets = [0];
  #turn: Promise<unknown> = Promise.resolve();

  /** `first` is the manifest's message, whether it is stored yet or not. */
  constructor(context: StorageContext, first: Message) {
    this.#context = context;
    this.board = new Board(context.engine, (from) => this.lines(from), first, context.checkers);
    this.id = this.board.state.setup.manifest.id;
  }

  /** Where each entry's line begins in the record, and where the last one ends, in bytes. */
  get offsets(): readonly number[] {
    return this.#offsets;
  }

  async *lines(from: number): AsyncIterable<string> {
    for await (const { line } of this.#context.store.entries(this.id, from)) yield line;
  }

  async findReceipt(messageId: string): Promise<Receipt | undefined> {
    const receipt = await this.#context.store.readReceipt(this.id, messageId);
    return receipt === undefined ? undefined : (JSON.parse(receipt) as Receipt);
  }

  /** Waits for a turn only if the store is ahead, so that readers do not queue behind ballots. */
  async catchUp(): Promise<void> {
    const stored = await this.#readStoredLength();
    if (stored > this.board.length) await this.#inTurn(() => this.#replayUpTo(stored));
  }

  /**
   * Stores, in one commit and in this order, those of `group` that the rules still allow. All are judged by the board as
   * it is before the first, so none may change what another's rule reads. If this rejects,
   * the store has all of them or none, and the board finds out which from there.
   */
  append(group: readonly Candidate[]): Promise<Map<Candidate, Outcome>> {
    return this.#inTurn(async () => {
      const outcomes = new Map<Candidate, Outcome>();
      const undecided = (): Candidate[] => group.filter((candidate) => !outcomes.has(candidate));
      await this.#replayUpTo(await this.#readStoredLength());
      while (!(await this.#commit(this.#chain(undecided(), outcomes), outcomes))) {
        const stored = await this.#readStoredLength();
        if (stored > this.board.length) await this.#replayUpTo(stored);
        else await this.#findRepeats(undecided(), outcomes);
      }
      return outcomes;
    });
  }

  /** The board may have moved on while the proofs were checked, so each message is examined again. */
  #chain(group: readonly Candidate[], outcomes: Map<Candidate, Outcome>): Link[] {
    const { board } = this;
    const links: Link[] = [];
    let { hash: previous, time: latest } = board;
    for (const candidate of group) {
      const { authenticated, premise } = candidate;
      const time = candidate.time > latest ? candidate.time : latest;
      try {
        const step = board.examine(authenticated, time);
        // Every verifier would refuse a ballot that was checked for the group which its voter has just left.
        demand(step.premise === premise, "mismatch", "The office has moved this voter to another group meanwhile.");
        candidate.demandSoundTime?.();
        const { digest, message } = authenticated;
        const { kind, signature } = message;
        const tracker = trackerIn(message);
        const position = board.length + links.length;
        const unsigned = { election: this.id, position, previous, time, kind, signature, digest, tracker };
        const hash = entryHash(unsigned);
        previous = Buffer.from(hash).toString("hex");
        latest = time;
        links.push({ candidate, step, unsigned, hash, hashInHex: previous });
      } catch (error) {
        outcomes.set(candidate, { error });
      }
    }
    return links;
  }

  /** False if nothing was stored, since another writer has one of these positions or messages. */
  async #commit(links: readonly Link[], outcomes: Map<Candidate, Outcome>): Promise<boolean> {
    if (links.length === 0) return true;
    const { store, signer, onEntry } = this.#context;
    const signatures = await signer.signAll(links.map(({ hash }) => hash));
    const receipts = links.map(({ unsigned }, i) => ({ ...unsigned, boxSignature: signatures[i] }));
    const rows = links.map(({ candidate: { bodyJson, id } }, i) => rowOf(bodyJson, receipts[i], id));
    if (!(await store.append(this.id, ...rows))) return false;
    for (const [i, { candidate, step, hashInHex }] of links.entries()) {
      const receipt = receipts[i];
      this.#measure(rows[i]);
      this.board.extend(step, receipt, hashInHex);
      onEntry?.(receipt.kind);
      outcomes.set(candidate, { receipt });
    }
    return true;
  }

  /** No position was taken, so the store has a message that the rules would allow again. It gets its first receipt. */
  async #findRepeats(group: readonly Candidate[], outcomes: Map<Candidate, Outcome>): Promise<void> {
    const decided = outcomes.size;
    for (const candidate of group) {
      const receipt = await this.findReceipt(candidate.id);
      if (receipt) outcomes.set(candidate, { receipt });
    }
    if (outcomes.size === decided)
      throw new Outage("unavailable", `The database refuses new entries of election ${this.id} as duplicates.`);
  }

  async #readStoredLength(): Promise<number> {
    const seen = this.board.length;
    const stored = await this.#context.store.length(this.id);
    if (stored >= seen) return stored;
    // This happens after a failover to a standby that lagged. Appending now would leave a gap in the chain.
    const loss = `The database has ${stored} entries of election ${this.id}, and this box has seen ${seen}`;
    throw new Outage("unavailable", `${loss}. Bring the lost ones back, or restart every box to go on without them.`);
  }

  /** Replays the entries that the board lacks, if it has fewer than `length`. Their proofs were checked before. */
  async #replayUpTo(length: number): Promise<void> {
    const { board } = this;
    const { store, key } = this.#context;
    if (board.length >= length) return;
    for await (const row of store.entries(this.id, board.length)) {
      const receipt = demandNextRow(this.id, row, board, key.public);
      board.replay(JSON.parse(row.line) as Entry, receipt);
      this.#measure(row);
    }
    if (board.length < length) throw damageAt(this.id, board.length);
  }

  #measure({ position, line }: StoredEntry): void {
    this.#offsets[position + 1] = this.#offsets[position] + Buffer.byteLength(line) + 1;
  }

  /** Runs `task` after all earlier ones have ended. Only such a task may extend the board. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => undefined);
    return result;
  }
}
