import { readLink, type PageLink } from "@ostrakon/protocol";
import { readHash } from "@ostrakon/protocol/encoding";
import { verifiedLedger, type BallotIndex } from "@ostrakon/protocol/verification";
import { boxLedger } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { LookUp, type BallotSource } from "./look-up.js";
import { Verification } from "./verification/verification.js";
import { StatusPoller, type Shown } from "./status-poller.js";

/** How the election's fingerprint compares with the one in the page's address. */
type Match = "same" | "different" | "cut-off" | "not-given";

/** The public page's state. It holds no secret. */
export class PublicPage {
  readonly poller: StatusPoller;
  readonly lookUp = new LookUp(() => this.#source());
  readonly verification = new Verification();
  readonly #link: PageLink;
  readonly #box: BoxClient;
  /** The ballots of the closed or cancelled board that the page shows, once a check has verified that board. */
  #verifiedBallots: BallotIndex | undefined;

  constructor(link: string) {
    this.#link = readLink(link);
    this.#box = new BoxClient(this.#link.boxUrl, fetch);
    this.poller = new StatusPoller(this.#box, this.#link.electionId);
  }

  get recordUrl(): string {
    return `${this.#link.boxUrl}/api/elections/${this.#link.electionId}/board`;
  }

  get seeksBallot(): boolean {
    return Boolean(this.#link.tracker);
  }

  get match(): Match {
    if (!this.#link.fingerprint) return "not-given";
    if (!this.#expected) return "cut-off";
    return this.#expected === this.#shown.fingerprint ? "same" : "different";
  }

  async start(): Promise<void> {
    const { tracker } = this.#link;
    const stop = this.poller.shown.subscribe((shown) => {
      if (!shown) return;
      stop();
      if (!tracker) return;
      this.lookUp.typed.value = tracker;
      void this.lookUp.byTracker();
    });
    this.poller.shown.subscribe((shown) => {
      if (shown) void this.lookUp.keepUp(shown.report.entries);
    });
    await this.poller.follow();
  }

  /** Checks the box's record, or the one in `file`. */
  async verify(file?: File): Promise<void> {
    await this.verification.run(async () => {
      // A file that was saved a moment ago can be ahead of the page, which would look like a lie by the box.
      if (file) await this.poller.refresh();
      const { boxUrl, electionId } = this.#link;
      const { report, now, fingerprint } = this.#shown;
      const mayLag = this.poller.loadFailure.value !== undefined;
      return { boxUrl, electionId, file, shown: report, now, mayLag, fingerprint: this.#expected ?? fingerprint };
    });
    const stage = this.verification.stage.value;
    // An open board may have grown since it was checked, and a new ballot would seem to be missing.
    // A different closed board says nothing about the shown result.
    if (stage.name !== "checked" || !this.#isShownAndClosed(stage.index)) return;
    // A cancelled board has no hash by which to tell it from another.
    if (stage.index.isCancelled && stage.differences.length > 0) return;
    this.#verifiedBallots = stage.index;
    await this.lookUp.repeat();
  }

  get #expected(): string | undefined {
    return readHash(this.#link.fingerprint ?? "");
  }

  get #shown(): Shown {
    const shown = this.poller.shown.value;
    if (!shown) throw new Error("The election has not been loaded.");
    return shown;
  }

  #isShownAndClosed({ closedBoard, isCancelled }: BallotIndex): boolean {
    if (isCancelled) return this.#shown.report.phase === "cancelled";
    return closedBoard !== undefined && closedBoard === this.#shown.report.closedBoard;
  }

  #source(): BallotSource {
    const index = this.#verifiedBallots;
    const verified = index !== undefined && this.#isShownAndClosed(index);
    const { setup, report } = this.#shown;
    return {
      ledger: verified ? verifiedLedger(index) : boxLedger(this.#box, setup, report.phase === "cancelled"),
      verified,
      fetchPlaces: (tracker) => this.#box.ballot(this.#link.electionId, tracker),
    };
  }
}
