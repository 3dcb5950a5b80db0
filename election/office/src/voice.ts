import { digestOf, isOfficeMessage, isReceiptFor, isSigned, messageHash, parseEntry } from "@ostrakon/protocol";
import { receiptOf, signMessage } from "@ostrakon/protocol";
import type { Message, OfficeBody, OfficeKind, Receipt, Setup, SigningKey } from "@ostrakon/protocol";
import type { BoxPort, Outcome } from "@ostrakon/transport";
import { demandAccepted, LostForGood, OfficeError } from "./office-error.js";

/** A message without a receipt has had no answer, and may or may not be on the board. */
export interface Published {
  readonly message: Message;
  readonly receipt?: Receipt;
}

/** What the office has said after the manifest. Its message number n is at n - 1. */
export interface Journal {
  readonly said: readonly Published[];
  /** Stores message number `sequence`, or forgets one that was refused. */
  keep(sequence: number, said: Published | undefined): Promise<void>;
}

export const unkeptJournal = (): Journal => ({ said: [], keep: () => Promise.resolve() });

/**
 * Numbers, signs and sends the office's messages. It counts them itself, from receipts: with the box's own count, the
 * box could drop a message and have its number used again.
 */
export class Outbox {
  readonly #box: BoxPort;
  readonly #key: SigningKey;
  readonly #setup: Setup;
  #journal: Journal;
  #said: Published[];

  constructor(box: BoxPort, key: SigningKey, setup: Setup, journal: Journal) {
    this.#box = box;
    this.#key = key;
    this.#setup = setup;
    this.#journal = journal;
    this.#said = [...journal.said];
  }

  /** How many of its messages have a receipt. */
  get onBoard(): number {
    return this.#said.filter(({ receipt }) => receipt).length;
  }

  /** Goes on from a journal that another process may have added to. */
  resume(journal: Journal): void {
    this.#journal = journal;
    this.#said = [...journal.said];
  }

  /** The messages of one kind that are on the board, oldest first. */
  accepted<Kind extends OfficeKind>(kind: Kind): { body: OfficeBody<Kind>; receipt: Receipt }[] {
    return this.#said.flatMap(({ message, receipt }) =>
      receipt && message.kind === kind ? [{ body: message.body as OfficeBody<Kind>, receipt }] : [],
    );
  }

  async publish<Kind extends OfficeKind>(kind: Kind, body: Omit<OfficeBody<Kind>, "sequence">): Promise<Receipt> {
    await this.#settle();
    const sequence = this.#said.length + 1;
    const message = signMessage(this.#setup, this.#key, kind, { ...body, sequence });
    await this.#keep(sequence, { message });
    return demandAccepted(await this.#deliver(message));
  }

  /** Squares the journal with a board that has `onBoard` of the office's messages. */
  async reconcile(onBoard: number, onEntry?: (position: number) => void): Promise<void> {
    const lost = this.#said.slice(onBoard, this.onBoard);
    // A second closed board, with a ballot less, would give that vote away.
    if (lost.some(({ message }) => message.kind === "close")) {
      throw new OfficeError("The ballot box has lost the close that it signed for, which is never sent again.");
    }
    // A step that failed must not be taken by the next command, when the officer may have thought better of it.
    if (this.#said.length > onBoard) await this.forgetAfter(this.onBoard);
    for (const [i, { message }] of lost.entries()) {
      const outcome = await this.#box.send(this.#setup.manifest, message);
      if (!outcome.accepted) throw new LostForGood(message.kind, outcome.detail);
      await this.#keep(onBoard + i + 1, { message, receipt: outcome.receipt });
    }
    await this.#settle();
    if (onBoard > this.#said.length) await this.#recall(onBoard, onEntry);
  }

  async forgetAfter(sequence: number): Promise<void> {
    while (this.#said.length > sequence) await this.#keep(this.#said.length, undefined);
  }

  /** Sends a message whose answer was lost again. */
  async #settle(): Promise<void> {
    const last = this.#said.at(-1);
    if (last && !last.receipt) await this.#deliver(last.message);
  }

  /** Takes the office's later messages from the board. They carry its own signature, so the box cannot make them up. */
  async #recall(onBoard: number, onEntry?: (position: number) => void): Promise<void> {
    const { manifest } = this.#setup;
    for await (const line of this.#box.board(manifest.id)(1 + (this.#said.at(-1)?.receipt?.position ?? 0))) {
      const entry = parseEntry(line);
      const { kind, body, signature } = entry;
      onEntry?.(entry.position);
      if (!isOfficeMessage(kind)) continue;
      const [message, receipt] = [{ kind, body, signature }, receiptOf(entry)];
      const genuine =
        isSigned(this.#key.public, messageHash(this.#setup, kind, digestOf(body)), signature) &&
        isReceiptFor(manifest.keys.box, receipt, message) &&
        (body as OfficeBody<OfficeKind>).sequence === this.#said.length + 1;
      if (!genuine) break;
      await this.#keep(this.#said.length + 1, { message, receipt });
      if (this.#said.length === onBoard) return;
    }
    throw new OfficeError("The ballot box counts more of the office's messages than its board has.");
  }

  async #deliver(message: Message): Promise<Outcome> {
    const outcome = await this.#box.send(this.#setup.manifest, message);
    await this.#keep(this.#said.length, outcome.accepted ? { message, receipt: outcome.receipt } : undefined);
    return outcome;
  }

  async #keep(sequence: number, said: Published | undefined): Promise<void> {
    await this.#journal.keep(sequence, said);
    this.#said.splice(sequence - 1, 1, ...(said ? [said] : []));
  }
}
