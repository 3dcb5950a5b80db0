import { createEngine } from "@ostrakon/crypto-lib/engine";
import { attend, GuardianInputError, hasMovedOn, invitationIn, lockKey, newIdentity } from "@ostrakon/guardian";
import { notesName, readKeyFile, unlockKey } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Identity, Invitation } from "@ostrakon/guardian";
import { createAccumulator, createRandom, type EntropyEvent, type Random } from "@ostrakon/prng";
import { guardianLink, readLink, Refusal } from "@ostrakon/protocol";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import { BoardCopies, type BoardFile } from "./board-copies.js";
import { keyFileName } from "./key-file-name.js";
import { withNotebook } from "./notebook.js";

export interface Problem {
  readonly problem: string;
  /** The field that is at fault. */
  readonly about?: GuardianInputError["about"];
}

export interface NewKeyFile {
  readonly name: string;
  readonly text: string;
}

export interface Listener {
  approve(review: BoardReview, report: GuardianReport, files: BoardFile[]): Promise<boolean>;
  report(report: GuardianReport, files: BoardFile[]): void;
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
  /** The page may reach no other address than its own, wherever the box stood when the key was made. */
  readonly #box: BoxClient;
  readonly #copies: BoardCopies;
  #identity: Identity | undefined;

  constructor(link: string) {
    const { boxUrl, electionId } = readLink(link);
    this.#link = link;
    this.#box = new BoxClient(boxUrl, fetch);
    this.#copies = new BoardCopies(electionId);
  }

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  invitation(): Promise<Invitation | Problem> {
    return invitationIn(this.#link, fetch).catch(problemOf);
  }

  /** They hold no secret, so this needs neither a key file nor the box. */
  async boardFiles(): Promise<BoardFile[]> {
    await this.#copies.load();
    return this.#copies.files;
  }

  /** Also true if the box has lost the election. */
  isOutdated({ manifest, progress }: GuardianReport): Promise<boolean | Problem> {
    return this.#box.status(manifest.id).then((status) => !status || hasMovedOn(progress, status), problemOf);
  }

  /** The new key is forgotten at once, so that the guardian must show that its saved file opens. */
  async makeKeyFile(name: string, password: string): Promise<NewKeyFile | Problem> {
    try {
      const random = this.#random();
      const invitation = await invitationIn(this.#link, fetch);
      const identity = newIdentity(random, invitation, name);
      return { name: keyFileName(invitation.manifest, identity), text: await lockKey(random, identity, password) };
    } catch (error) {
      return problemOf(error);
    }
  }

  /** Gives the election that the key file pins, and its guardian's name. */
  async unlock(bytes: Uint8Array, password: string): Promise<{ invitation: Invitation; name: string } | Problem> {
    const { boxUrl, electionId } = readLink(this.#link);
    try {
      const file = readKeyFile(bytes);
      if (file.election !== electionId)
        throw new GuardianInputError(
          "file",
          "This key file is for another election. Choose the one that you made for this election.",
        );
      this.#identity = await unlockKey(file, password);
      const { manifestHash, name } = this.#identity;
      return { invitation: await invitationIn(guardianLink(boxUrl, electionId, manifestHash), fetch), name };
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
    return withNotebook(
      notesName(identity),
      () => this.#copies.freeStorage(),
      async (notebook) =>
        attend({
          context: { engine, random: this.#random() },
          box: this.#box,
          identity,
          notebook,
          copy: await this.#copies.open(notesName(identity)),
          wait: true,
          approve: (review, report) => listener.approve(review, report, this.#copies.files),
          onReport: (report) => {
            listener.report(report, this.#copies.files);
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
