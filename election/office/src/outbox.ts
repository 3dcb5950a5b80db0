import { isOfficeMessage, isReceiptFor, isSigned, messageHash, parseEntry, receiptOf } from "@ostrakon/protocol";
import { signMessage } from "@ostrakon/protocol";
import type { Message, OfficeBody, OfficeKind, Receipt, Setup, SigningKey } from "@ostrakon/protocol";
import { digestOf } from "@ostrakon/protocol/encoding";
import type { BoxPort, Outcome } from "@ostrakon/transport";
import { demandAccepted, OfficeError } from "./office-error.js";

/** A message without a receipt has had no answer, and may or may not be on the board. */
export interface Published {
  readonly message: Message;
  readonly receipt?: Receipt;
}

export interface Accepted<Kind extends OfficeKind> {
  readonly body: OfficeBody<Kind>;
  readonly receipt: Receipt;
}

/** The roll is read from the store's tables, since the log in memory lacks its voters. */
type WholeKind = Exclude<OfficeKind, "roll">;

/** The messages of one kind that are on the board, oldest first. */
export const acceptedIn = <Kind extends WholeKind>(messages: readonly Published[], kind: Kind): Accepted<Kind>[] =>
  messages.flatMap(({ message, receipt }) =>
    receipt && message.kind === kind ? [{ body: message.body as OfficeBody<Kind>, receipt }] : [],
  );

/** Leaves the voters out of a message of the roll that is on the board. */
export function abridgeRoll(published: Published): Published {
  const { message, receipt } = published;
  if (message.kind !== "roll" || !receipt) return published;
  return { message: { ...message, body: { sequence: (message.body as OfficeBody<"roll">).sequence } }, receipt };
}

export interface MessageStorage {
  read(sequence: number): Promise<Published>;
  save(sequence: number, published: Published): Promise<void>;
  forgetAfter(sequence: number): Promise<void>;
}

/** The messages that the office has sent after the manifest. The outbox keeps `messages` up to date. */
export interface MessageLog {
  /** Message number n is at index n - 1. With `storage`, those of the roll are abridged. */
  readonly messages: Published[];
  /** A log without this lives only in memory. */
  readonly storage?: MessageStorage;
}

/**
 * Numbers, signs and sends the office's messages. It counts them itself, from receipts: with the box's own count, the
 * box could drop a message and have its number used again.
 */
export class Outbox {
  readonly #box: BoxPort;
  readonly #key: SigningKey;
  readonly #setup: Setup;
  #log: MessageLog;

  constructor(box: BoxPort, key: SigningKey, setup: Setup, log: MessageLog) {
    this.#box = box;
    this.#key = key;
    this.#setup = setup;
    this.#log = log;
  }

  get messages(): readonly Published[] {
    return this.#log.messages;
  }

  /** How many of the messages have a receipt. */
  get acceptedCount(): number {
    return this.messages.filter(({ receipt }) => receipt).length;
  }

  /** Goes on from a log that another process may have added to. */
  resume(log: MessageLog): void {
    this.#log = log;
  }

  accepted<Kind extends WholeKind>(kind: Kind): Accepted<Kind>[] {
    return acceptedIn(this.messages, kind);
  }

  /** Whether a message of this kind is on the board. */
  has(kind: OfficeKind): boolean {
    return this.messages.some(({ message, receipt }) => receipt && message.kind === kind);
  }

  /** Message number `sequence`, not abridged. */
  async readWhole(sequence: number): Promise<Published> {
    return (await this.#log.storage?.read(sequence)) ?? this.messages[sequence - 1];
  }

  async publish<Kind extends OfficeKind>(kind: Kind, body: Omit<OfficeBody<Kind>, "sequence">): Promise<Receipt> {
    await this.#resendUnanswered();
    const sequence = this.messages.length + 1;
    const message = signMessage(this.#setup, this.#key, kind, { ...body, sequence });
    await this.#save(sequence, { message });
    return demandAccepted(await this.#sendLast(message));
  }

  /** Brings the log into agreement with a board that has `onBoard` of the office's messages. */
  async reconcile(onBoard: number, onEntry?: (position: number) => void): Promise<void> {
    const lost = this.messages.slice(onBoard, this.acceptedCount);
    // Counting a second closed board that has one ballot less would give that vote away. From format 2 on, a close names its board.
    const isBlind = this.#setup.manifest.format === 1;
    if (isBlind && lost.some(({ message }) => message.kind === "close")) throw new OfficeError("close-never-resent");
    // A message that never arrived is dropped, since the officer may have thought better of that step.
    if (this.messages.length > onBoard) await this.forgetAfter(this.acceptedCount);
    for (let sequence = onBoard + 1; sequence <= onBoard + lost.length; sequence++) {
      const { message } = await this.readWhole(sequence);
      const outcome = await this.#box.send(this.#setup.manifest, message);
      if (!outcome.accepted)
        throw new OfficeError("message-lost-for-good", { kind: message.kind, detail: outcome.detail });
      await this.#save(sequence, { message, receipt: outcome.receipt });
    }
    await this.#resendUnanswered();
    if (onBoard > this.messages.length) await this.#readFromBoard(onBoard, onEntry);
  }

  async forgetAfter(sequence: number): Promise<void> {
    if (this.messages.length <= sequence) return;
    await this.#log.storage?.forgetAfter(sequence);
    this.#log.messages.length = sequence;
  }

  async #resendUnanswered(): Promise<void> {
    const last = this.messages.at(-1);
    if (last && !last.receipt) await this.#sendLast(last.message);
  }

  /** Takes the office's later messages from the board. They carry its own signature, so the box cannot make them up. */
  async #readFromBoard(onBoard: number, onEntry?: (position: number) => void): Promise<void> {
    const { manifest } = this.#setup;
    for await (const line of this.#box.board(manifest.id)(1 + (this.messages.at(-1)?.receipt?.position ?? 0))) {
      const entry = parseEntry(line);
      const { kind, body, signature } = entry;
      onEntry?.(entry.position);
      if (!isOfficeMessage(kind)) continue;
      const [message, receipt] = [{ kind, body, signature }, receiptOf(entry)];
      const genuine =
        isSigned(this.#key.public, messageHash(this.#setup, kind, digestOf(body)), signature) &&
        isReceiptFor(manifest.keys.box, receipt, message) &&
        (body as OfficeBody<OfficeKind>).sequence === this.messages.length + 1;
      if (!genuine) break;
      await this.#save(this.messages.length + 1, { message, receipt });
      if (this.messages.length === onBoard) return;
    }
    throw new OfficeError("messages-miscounted");
  }

  /** Sends the log's last message, and then stores its receipt, or deletes it if the box has refused it. */
  async #sendLast(message: Message): Promise<Outcome> {
    const outcome = await this.#box.send(this.#setup.manifest, message);
    const sequence = this.messages.length;
    if (outcome.accepted) await this.#save(sequence, { message, receipt: outcome.receipt });
    else await this.forgetAfter(sequence - 1);
    return outcome;
  }

  async #save(sequence: number, published: Published): Promise<void> {
    const { storage, messages } = this.#log;
    await storage?.save(sequence, published);
    messages[sequence - 1] = storage ? abridgeRoll(published) : published;
  }
}
