/** Finding one ballot, by its tracker or by a saved receipt. */
import { signal } from "@preact/signals";
import { checkReceipt, fateOf, isKept, MAX_RECEIPT_BYTES, provesCheating, readHash } from "@ostrakon/protocol";
import { readReceipt, Refusal } from "@ostrakon/protocol";
import type { BallotPlaces, Fate, Ledger, Receipt } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { readSavedFile } from "../ui/saved-file.js";

export interface Source {
  readonly ledger: Ledger;
  /** It is a record that this browser has checked, not the box's word. */
  readonly verified: boolean;
  /** Where a ballot stands, without the entries that prove it. */
  readonly fetchPlaces: (tracker: string) => Promise<BallotPlaces | undefined>;
}

export type Answer =
  | { readonly state: "searching" }
  | { readonly state: "found"; readonly fate: Fate; readonly verified: boolean }
  | { readonly state: "failed"; readonly message: string };

const NO_TRACKER = "That is not a whole tracker. A tracker has 64 characters: digits, and letters from a to f.";

const isAt = ({ standing, position, replacedAt }: Fate, places: BallotPlaces | undefined): boolean =>
  places?.position === position &&
  places?.replacedAt === replacedAt &&
  !(standing === "unconfirmed" && places?.confirmedAt !== undefined);

export class LookUp {
  readonly typed = signal("");
  readonly answer = signal<Answer | undefined>(undefined);
  /** A receipt has proved that the box cheated. No later look-up takes that back. */
  readonly exposed = signal(false);
  readonly #source: () => Source;
  #sought: string | Receipt | undefined;
  #searches = 0;
  #answering = Promise.resolve();
  /** The board's length when the answer was last known to hold. */
  #checkedAt: number | undefined;

  constructor(source: () => Source) {
    this.#source = source;
  }

  async byTracker(): Promise<void> {
    const tracker = readHash(this.typed.value);
    if (tracker) await this.#search(tracker);
    else this.#refuse(NO_TRACKER);
  }

  async byReceipt(file: File): Promise<void> {
    let receipt: Receipt;
    try {
      receipt = await readReceipt([await readSavedFile(file, MAX_RECEIPT_BYTES)]);
    } catch (error) {
      this.#refuse(
        error instanceof Refusal ? `That file is not a receipt. ${error.message}` : "That file cannot be read.",
      );
      return;
    }
    this.typed.value = receipt.tracker ?? "";
    await this.#search(receipt);
  }

  /** Asks the last question again, of a better source. */
  async repeat(): Promise<void> {
    if (this.#sought) await this.#search(this.#sought);
  }

  /** Keeps the answer true for a board of this length: a ballot can arrive, be confirmed or be replaced. */
  keepUp(entries: number): Promise<void> {
    // An answer that is still on its way may be from before the board grew.
    return (this.#answering = this.#answering.then(() => this.#update(entries)));
  }

  async #update(entries: number): Promise<void> {
    const [sought, answer, own] = [this.#sought, this.answer.value, this.#searches];
    if (!sought || !answer || answer.state === "searching") return;
    if (answer.state === "found" && !(await this.#mayHaveMoved(answer, entries))) return;
    if (own === this.#searches) await this.#answer(sought, own);
  }

  /** A ballot's entry can be a megabyte, so the box is first asked only for its place. */
  async #mayHaveMoved({ fate, verified }: Extract<Answer, { state: "found" }>, entries: number): Promise<boolean> {
    const canChange = !verified && (isKept(fate) || fate.standing === "unknown");
    if (!canChange || entries === this.#checkedAt) return false;
    this.#checkedAt = entries;
    try {
      return !isAt(fate, await this.#source().fetchPlaces(fate.tracker));
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      return true;
    }
  }

  #refuse(message: string): void {
    this.#sought = undefined;
    this.#searches++;
    this.answer.value = { state: "failed", message };
  }

  async #search(sought: string | Receipt): Promise<void> {
    this.#sought = sought;
    this.#checkedAt = undefined;
    this.answer.value = { state: "searching" };
    await (this.#answering = this.#answer(sought, ++this.#searches));
  }

  async #answer(sought: string | Receipt, own: number): Promise<void> {
    const answer = await this.#find(sought);
    if (answer.state === "found" && provesCheating(answer.fate)) this.exposed.value = true;
    // A slow answer must not be taken for that of a later question.
    if (own === this.#searches) this.answer.value = answer;
  }

  async #find(sought: string | Receipt): Promise<Answer> {
    const { ledger, verified } = this.#source();
    try {
      const fate =
        typeof sought === "string"
          ? fateOf(ledger.manifest, sought, await ledger.trace(sought))
          : await checkReceipt(ledger, sought);
      return { state: "found", fate, verified };
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      return {
        state: "failed",
        message: `The look-up did not work, which says nothing about the ballot. ${error.message}`,
      };
    }
  }
}
