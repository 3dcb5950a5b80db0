/** Gathers checked messages into groups, so that many ballots share one commit. */
import { isVoterMessage, type Receipt } from "@ostrakon/protocol";
import { MAX_COMMIT } from "./storage/store.js";
import type { Candidate, Outcome } from "./stored-board.js";

/**
 * A group waits this long for ballots that are still being checked. If the last commit was slower, it waits as long as
 * that took, or another box on the same database would never find a gap between this one's commits.
 */
const GATHER_MS = { least: 20, most: 250 };
/** While less than this share of the ballots has been checked, the workers have enough to do, and a group waits longer. */
const BUSY = { share: 0.4, ms: 30 };

interface Waiting {
  readonly candidate: Candidate;
  /** The credential, if this is a voter's message. */
  readonly voter: string | undefined;
  readonly resolve: (receipt: Receipt) => void;
  readonly reject: (error: unknown) => void;
}

const voterOf = ({ authenticated: { message } }: Candidate): string | undefined =>
  isVoterMessage(message.kind) ? (message.body as { credential: string }).credential : undefined;

export class CommitQueue {
  readonly #commit: (group: readonly Candidate[]) => Promise<ReadonlyMap<Candidate, Outcome>>;
  readonly #countTakenIn: () => number;
  #waiting: Waiting[] = [];
  #isRunning = false;
  #gathering: { readonly share: number; readonly end: () => void } | undefined;

  /** `countTakenIn` tells how many voters' messages have no answer yet, in this queue or on their way to it. */
  constructor(
    commit: (group: readonly Candidate[]) => Promise<ReadonlyMap<Candidate, Outcome>>,
    countTakenIn: () => number,
  ) {
    this.#commit = commit;
    this.#countTakenIn = countTakenIn;
  }

  /** Resolves once the message is on disk. Its body must have passed its rule. */
  add(candidate: Candidate): Promise<Receipt> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ candidate, voter: voterOf(candidate), resolve, reject });
      if (!this.#isRunning) void this.#run();
      else if (this.#gathering && this.#hasGathered(this.#gathering.share)) this.#gathering.end();
    });
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    for (let lastMs = 0; this.#waiting.length > 0;) {
      await this.#gather(1, Math.min(Math.max(lastMs, GATHER_MS.least), GATHER_MS.most));
      await this.#gather(BUSY.share, BUSY.ms);
      const begun = performance.now();
      await this.#settle(this.#takeGroup());
      lastMs = performance.now() - begun;
    }
    this.#isRunning = false;
  }

  #hasGathered(share: number): boolean {
    const waiting = this.#waiting;
    const enough = Math.min(share * this.#countTakenIn(), MAX_COMMIT.entries);
    return waiting.length >= enough || waiting[0].voter === undefined;
  }

  /** Waits until this share of the voters' messages that have been taken in is here, but for no longer than `ms`. */
  async #gather(share: number, ms: number): Promise<void> {
    if (this.#hasGathered(share)) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((end) => {
      this.#gathering = { share, end };
      timer = setTimeout(end, ms);
    });
    clearTimeout(timer);
    this.#gathering = undefined;
  }

  /**
   * A voter's message reads and changes only that voter's part of the state. So a group has one message of each voter,
   * and a second waits for the next group. Any other message stands alone, and nothing overtakes it.
   */
  #takeGroup(): Waiting[] {
    if (this.#waiting[0].voter === undefined) return this.#waiting.splice(0, 1);
    const group = new Map<string, Waiting>();
    let characters = 0;
    for (const waiting of this.#waiting) {
      const { voter, candidate } = waiting;
      if (voter === undefined || group.size === MAX_COMMIT.entries || characters >= MAX_COMMIT.characters) break;
      if (group.has(voter)) continue;
      group.set(voter, waiting);
      characters += candidate.bodyJson.length;
    }
    const taken = new Set(group.values());
    this.#waiting = this.#waiting.filter((waiting) => !taken.has(waiting));
    return [...taken];
  }

  async #settle(group: readonly Waiting[]): Promise<void> {
    try {
      const outcomes = await this.#commit(group.map(({ candidate }) => candidate));
      for (const { candidate, resolve, reject } of group) {
        const outcome = outcomes.get(candidate);
        if (outcome && "receipt" in outcome) resolve(outcome.receipt);
        else reject(outcome?.error);
      }
    } catch (error) {
      for (const { reject } of group) reject(error);
    }
  }
}
