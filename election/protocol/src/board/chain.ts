import { demand } from "../refusal.js";
import { hashOfReceipt, isSignedByBox, NO_ENTRY, type Receipt } from "./entry.js";

/** What a board's entries are checked against: its election's id, and the key of its ballot box. */
export interface ChainOwner {
  readonly id: string;
  readonly keys: { readonly box: string };
}

/** A board's hash chain, without the rules of its messages. It shows that the box signed these entries in this order. */
export class Chain {
  length = 0;
  /** The hash of the last entry, which covers all before it. */
  hash = NO_ENTRY;
  /** The last entry's time. */
  time = "";
  readonly #owner: ChainOwner;

  constructor(owner: ChainOwner) {
    this.#owner = owner;
  }

  /** Refuses an entry that the box did not sign as this chain's next. */
  check(receipt: Receipt): void {
    this.checkPlace(receipt, () => isSignedByBox(this.#owner.keys.box, receipt));
  }

  /** The same, for a caller who has its own way to know of the box's signature. */
  checkPlace({ election, position, previous, time }: Receipt, isSigned: () => boolean): void {
    demand(election === this.#owner.id, "broken-chain", "It belongs to another election.");
    demand(position === this.length, "broken-chain", `It is numbered ${position}, so entries are missing or moved.`);
    demand(previous === this.hash, "broken-chain", "It does not point to the entry before it.");
    demand(isSigned(), "bad-signature", "It is not what the ballot box signed.");
    demand(time >= this.time, "broken-chain", "Its time is before that of the entry before it.");
  }

  /** Makes this entry the last one, without checking it. */
  moveTo(receipt: Receipt, hash = hashOfReceipt(receipt)): void {
    this.length = receipt.position + 1;
    this.hash = hash;
    this.time = receipt.time;
  }
}
