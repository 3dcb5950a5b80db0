/** The election as the box describes it, kept up to date until it is counted. */
import { signal } from "@preact/signals";
import { demand, fingerprintIn, parseManifest, Refusal, setUp } from "@ostrakon/protocol";
import type { Manifest, Report, Setup } from "@ostrakon/protocol";
import { UnavailableError, type BoxPort } from "@ostrakon/transport";

const REFRESH_MS = 10_000;
/** A request that stalls fails only after minutes, in which the page would pass for up to date. */
const PATIENCE_MS = 15_000;

export interface Shown {
  readonly report: Report;
  readonly setup: Setup;
  readonly manifest: Manifest;
  /** Worked out here from the manifest and the keys, once there are any. */
  readonly fingerprint?: string;
  /** The box's clock. */
  readonly now: string;
}

export class Watch {
  readonly shown = signal<Shown | undefined>(undefined);
  /** Why the last attempt brought nothing. */
  readonly trouble = signal<"unknown-election" | "unreachable" | "unreadable" | undefined>(undefined);
  readonly #box: BoxPort;
  readonly #election: string;
  #refreshing = Promise.resolve();

  constructor(box: BoxPort, election: string) {
    this.#box = box;
    this.#election = election;
  }

  /** Resolves once the election is counted. */
  async follow(): Promise<void> {
    for (;;) {
      await this.refresh();
      if (this.#isCounted) return;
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

  get #isCounted(): boolean {
    return this.shown.value?.report.phase === "counted";
  }

  async #update(): Promise<void> {
    if (this.#isCounted) return;
    const stalled = setTimeout(() => (this.trouble.value = "unreachable"), PATIENCE_MS);
    try {
      const shown = await this.#ask();
      if (shown) this.shown.value = shown;
      this.trouble.value = shown ? undefined : "unknown-election";
    } catch (error) {
      if (!(error instanceof UnavailableError || error instanceof Refusal)) throw error;
      this.trouble.value = error instanceof Refusal ? "unreadable" : "unreachable";
    } finally {
      clearTimeout(stalled);
    }
  }

  async #ask(): Promise<Shown | undefined> {
    const answer = this.#election ? await this.#box.status(this.#election) : undefined;
    if (!answer) return undefined;
    const { now, ...status } = answer;
    const manifest = parseManifest(status.manifest);
    demand(manifest.id === this.#election, "mismatch", "The box describes another election.");
    const { counts } = status;
    const countsAll = (): boolean =>
      manifest.contests.every(({ id, options }) =>
        options.every((option) => counts && Object.hasOwn(counts, id) && Object.hasOwn(counts[id], option.id)),
      );
    demand(status.phase === "counted" ? countsAll() : !counts, "mismatch", "The result does not fit the election.");
    const earlier = this.shown.value?.report;
    const log = earlier?.entries === status.entries ? earlier.changes : await this.#box.changes(manifest.id);
    // The log was read later, and must not run ahead of the rest.
    const changes = log.filter(({ position }) => position < status.entries);
    const setup = setUp(manifest);
    return { report: { ...status, changes }, setup, manifest, fingerprint: fingerprintIn(setup, status), now };
  }
}
