/** Looks up one ballot, by its tracker or by a saved receipt. */
import { signal } from "@preact/signals";
import type { Problem } from "@ostrakon/locales/public";
import { Refusal, type BallotPlaces, type Receipt } from "@ostrakon/protocol";
import { readHash } from "@ostrakon/protocol/encoding";
import { checkReceipt, fateOf, isKept, MAX_RECEIPT_BYTES, provesCheating } from "@ostrakon/protocol/verification";
import { readReceipt } from "@ostrakon/protocol/verification";
import type { Fate, Ledger } from "@ostrakon/protocol/verification";
import { UnavailableError } from "@ostrakon/transport";
import { readSavedFile } from "../ui/saved-file.js";

export interface BallotSource {
  readonly ledger: Ledger;
  /** True for a record that this browser has checked, and false for the box's own answers. */
  readonly verified: boolean;
  /** Fetches a ballot's positions on the board, without the entries that prove them. */
  readonly fetchPlaces: (tracker: string) => Promise<BallotPlaces | undefined>;
}

type LookUpProblem = Problem<"not-a-tracker" | "not-a-receipt" | "receipt-unreadable" | "look-up-failed">;

export interface FoundBallot {
  readonly fate: Fate;
  readonly verified: boolean;
}

type Answer =
  | { readonly state: "searching" }
  | ({ readonly state: "found" } & FoundBallot)
  | { readonly state: "failed"; readonly problem: LookUpProblem };

const isAt = ({ standing, position, replacedAt, annulledAt }: Fate, places: BallotPlaces | undefined): boolean =>
  places?.position === position &&
  places?.replacedAt === replacedAt &&
  places?.annulledAt === annulledAt &&
  !(standing === "unconfirmed" && places?.confirmedAt !== undefined);

export class LookUp {
  readonly typed = signal("");
  readonly answer = signal<Answer | undefined>(undefined);
  /** A receipt has proved that the box cheated. No later look-up takes that back. */
  readonly exposed = signal(false);
  readonly #source: () => BallotSource;
  #sought: string | Receipt | undefined;
  #searches = 0;
  #answering = Promise.resolve();
  /** The board's length when the answer was last known to hold. */
  #checkedAt: number | undefined;

  constructor(source: () => BallotSource) {
    this.#source = source;
  }

  async byTracker(): Promise<void> {
    const tracker = readHash(this.typed.value);
    if (tracker) await this.#search(tracker);
    else this.#refuse({ code: "not-a-tracker", params: {} });
  }

  async byReceipt(file: File): Promise<void> {
    let receipt: Receipt;
    try {
      receipt = await readReceipt([await readSavedFile(file, MAX_RECEIPT_BYTES)]);
    } catch (error) {
      this.#refuse(
        error instanceof Refusal
          ? { code: "not-a-receipt", params: { detail: error.message } }
          : { code: "receipt-unreadable", params: {} },
      );
      return;
    }
    this.typed.value = receipt.tracker ?? "";
    await this.#search(receipt);
  }

  /** Repeats the last look-up, for when a verified record has become available. */
  async repeat(): Promise<void> {
    if (this.#sought) await this.#search(this.#sought);
  }

  /** Keeps the answer true for a board of this length: a ballot can arrive, or be confirmed, replaced or annulled. */
  keepUp(entries: number): Promise<void> {
    // An answer that is still on its way may be from before the board grew.
    return (this.#answering = this.#answering.then(() => this.#update(entries)));
  }

  async #update(entries: number): Promise<void> {
    const [sought, answer, searchId] = [this.#sought, this.answer.value, this.#searches];
    if (!sought || !answer || answer.state === "searching") return;
    if (answer.state === "found" && !(await this.#mayHaveMoved(answer, entries))) return;
    if (searchId === this.#searches) await this.#answer(sought, searchId);
  }

  /** A ballot's entry can be a megabyte, so the box is first asked only for its position. */
  async #mayHaveMoved({ fate, verified }: FoundBallot, entries: number): Promise<boolean> {
    const canChange = !verified && (isKept(fate) || fate.standing === "unknown");
    if (!canChange || entries === this.#checkedAt) return false;
    this.#checkedAt = entries;
    if (fate.standing === "counts" && this.#source().ledger.isCancelled) return true;
    try {
      return !isAt(fate, await this.#source().fetchPlaces(fate.tracker));
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      return true;
    }
  }

  #refuse(problem: LookUpProblem): void {
    this.#sought = undefined;
    this.#searches++;
    this.answer.value = { state: "failed", problem };
  }

  async #search(sought: string | Receipt): Promise<void> {
    this.#sought = sought;
    this.#checkedAt = undefined;
    this.answer.value = { state: "searching" };
    await (this.#answering = this.#answer(sought, ++this.#searches));
  }

  async #answer(sought: string | Receipt, searchId: number): Promise<void> {
    const answer = await this.#find(sought);
    if (answer.state === "found" && provesCheating(answer.fate)) this.exposed.value = true;
    // A slow answer must not replace the answer to a later look-up.
    if (searchId === this.#searches) this.answer.value = answer;
  }

  async #find(sought: string | Receipt): Promise<Answer> {
    const { ledger, verified } = this.#source();
    try {
      const fate =
        typeof sought === "string"
          ? fateOf(ledger, sought, await ledger.trace(sought))
          : await checkReceipt(ledger, sought);
      return { state: "found", fate, verified };
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      return { state: "failed", problem: { code: "look-up-failed", params: { detail: error.message } } };
    }
  }
}
