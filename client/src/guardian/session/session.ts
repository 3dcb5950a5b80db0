import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createAccumulator, createRandom, type EntropyEvent, type Random } from "@ostrakon/prng";
import { attend, BoxClient, GuardianInputError, invitationIn, lockKey, newIdentity } from "@ostrakon/protocol";
import {
  guardianLink,
  notesName,
  readKeyFile,
  readLink,
  Refusal,
  UnavailableError,
  unlockKey,
} from "@ostrakon/protocol";
import type { BoardReview, GuardianReport, Identity, Invitation } from "@ostrakon/protocol";
import { withNotebook } from "./notebook.js";

export interface Problem {
  readonly problem: string;
  /** The field that is at fault. */
  readonly about?: GuardianInputError["about"];
}

export interface Listener {
  approve(review: BoardReview, report: GuardianReport): Promise<boolean>;
  report(report: GuardianReport): void;
  news(news: string): void;
  task(task: string, share: number): void;
}

const PROGRESS_EVERY_MS = 200;

function problemOf(error: unknown): Problem {
  if (error instanceof GuardianInputError) return { problem: error.message, about: error.about };
  if (error instanceof UnavailableError) return { problem: error.message };
  if (error instanceof Refusal)
    return { problem: `${error.message} Tell the officer and the other guardians before you go on.` };
  throw error;
}

/** Everything in the guardian's page that touches the seed. */
export class GuardianSession {
  readonly #link: string;
  readonly #entropy = createAccumulator();
  #identity: Identity | undefined;

  constructor(link: string) {
    this.#link = link;
  }

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  invitation(): Promise<Invitation | Problem> {
    return invitationIn(this.#link, fetch).catch(problemOf);
  }

  /** The new key is forgotten at once, so that the guardian must show that its saved file opens. */
  async makeKeyFile(name: string, password: string): Promise<{ text: string } | Problem> {
    try {
      const random = this.#random();
      return {
        text: await lockKey(random, newIdentity(random, await invitationIn(this.#link, fetch), name), password),
      };
    } catch (error) {
      return problemOf(error);
    }
  }

  /** Gives the election that the key file pins. */
  async unlock(bytes: Uint8Array, password: string): Promise<Invitation | Problem> {
    const { boxUrl, electionId } = readLink(this.#link);
    try {
      const file = readKeyFile(bytes);
      if (file.election !== electionId) throw new GuardianInputError("file", "This key file is for another election.");
      this.#identity = await unlockKey(file, password);
      return await invitationIn(guardianLink(boxUrl, electionId, this.#identity.manifestHash), fetch);
    } catch (error) {
      return problemOf(error);
    }
  }

  /** Stays until this guardian's part is done, and computes on the kernel workers' `ports`. */
  async attend(ports: MessagePort[], listener: Listener): Promise<GuardianReport | Problem> {
    const identity = this.#identity;
    if (!identity) throw new Error("No key file has been opened.");
    let shownAt = performance.now();
    const engine = await createEngine({ ports });
    return withNotebook(notesName(identity), (notebook) =>
      attend({
        context: { engine, random: this.#random() },
        // The page may reach no other address than its own, wherever the box stood when the key was made.
        box: new BoxClient(readLink(this.#link).boxUrl, fetch),
        identity,
        notebook,
        wait: true,
        approve: (review, report) => listener.approve(review, report),
        onReport(report) {
          listener.report(report);
        },
        onNews(news) {
          listener.news(news);
        },
        onTask(task, done, total) {
          if (performance.now() - shownAt < PROGRESS_EVERY_MS) return;
          shownAt = performance.now();
          listener.task(task, done / total);
        },
      }),
    )
      .catch(problemOf)
      .finally(() => engine.close());
  }

  #random(): Random {
    if (this.#entropy.ready) return createRandom(this.#entropy);
    throw new UnavailableError("This browser gives no random numbers. Move the pointer about, and try again.");
  }
}
