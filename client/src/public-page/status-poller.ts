/** Keeps asking the box for the election's status, until the election is counted or cancelled. */
import { signal } from "@preact/signals";
import { demand, fingerprintIn, parseManifest, readDetails, Refusal, setUp } from "@ostrakon/protocol";
import type { Manifest, Setup, Status } from "@ostrakon/protocol";
import type { Report } from "@ostrakon/protocol/verification";
import { UnavailableError, type BoxPort } from "@ostrakon/transport";
import { isFinal } from "./timeline.js";

const REFRESH_MS = 10_000;
/** A request that stalls fails only after minutes, during which the page would seem to be up to date. */
const STALL_MS = 15_000;

/** The election as the box describes it. None of this is verified. */
export interface Shown {
  readonly report: Report;
  readonly setup: Setup;
  readonly manifest: Manifest;
  /** The page computes this from the manifest and the keys, once there are keys. */
  readonly fingerprint?: string;
  /** The box's clock. */
  readonly now: string;
}

/** Without what is malformed, which could not even be compared with the record. Verify then finds it missing. */
function keepReadableDetails({ contests }: Manifest, { details }: Pick<Status, "details">): Status["details"] {
  const readable = contests.flatMap((contest) => {
    const own = readDetails(contest, details);
    return own ? [[contest.id, own] as const] : [];
  });
  return details && Object.fromEntries(readable);
}

export class StatusPoller {
  readonly shown = signal<Shown | undefined>(undefined);
  /** Why the last request failed, if it did. */
  readonly loadFailure = signal<"unknown-election" | "unreachable" | "unreadable" | undefined>(undefined);
  readonly #box: BoxPort;
  readonly #election: string;
  #refreshing = Promise.resolve();

  constructor(box: BoxPort, election: string) {
    this.#box = box;
    this.#election = election;
  }

  /** Resolves once the election is counted or cancelled. */
  async follow(): Promise<void> {
    for (;;) {
      await this.refresh();
      if (this.#isFinal) return;
      await new Promise((resume) => setTimeout(resume, REFRESH_MS));
      // Thousands of forgotten tabs would otherwise compete with the voters.
      if (document.hidden) {
        await new Promise((resume) => {
          document.addEventListener("visibilitychange", resume, { once: true });
        });
      }
    }
  }

  /** Asks the box now. Calls take turns, so that an older answer never replaces a newer one. */
  refresh(): Promise<void> {
    return (this.#refreshing = this.#refreshing.then(() => this.#update()));
  }

  get #isFinal(): boolean {
    const report = this.shown.value?.report;
    return report !== undefined && isFinal(report);
  }

  async #update(): Promise<void> {
    if (this.#isFinal) return;
    const stalled = setTimeout(() => (this.loadFailure.value = "unreachable"), STALL_MS);
    try {
      const shown = await this.#fetchElection();
      if (shown) this.shown.value = shown;
      this.loadFailure.value = shown ? undefined : "unknown-election";
    } catch (error) {
      if (!(error instanceof UnavailableError || error instanceof Refusal)) throw error;
      this.loadFailure.value = error instanceof Refusal ? "unreadable" : "unreachable";
    } finally {
      clearTimeout(stalled);
    }
  }

  async #fetchElection(): Promise<Shown | undefined> {
    const answer = this.#election ? await this.#box.status(this.#election) : undefined;
    if (!answer) return undefined;
    const { now, ...status } = answer;
    const manifest = parseManifest(status.manifest);
    demand(manifest.id === this.#election, "mismatch", "The box describes another election.");
    const { counts, withheld = {} } = status;
    const countsAll = (): boolean =>
      manifest.contests.every(
        ({ id, options }) =>
          counts &&
          (Object.hasOwn(withheld, id) ||
            options.every((option) => Object.hasOwn(counts, id) && Object.hasOwn(counts[id], option.id))),
      );
    demand(status.phase === "counted" ? countsAll() : !counts, "mismatch", "The result does not fit the election.");
    const earlier = this.shown.value?.report;
    const log = earlier?.entries === status.entries ? earlier.changes : await this.#box.changes(manifest.id);
    // The log was read later, and must not run ahead of the rest.
    const changes = log.filter(({ position }) => position < status.entries);
    const setup = setUp(manifest);
    const report = { ...status, details: keepReadableDetails(manifest, status), changes };
    return { report, setup, manifest, fingerprint: fingerprintIn(setup, status), now };
  }
}
