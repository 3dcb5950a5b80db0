import { createEngine } from "@ostrakon/crypto-lib/engine";
import {
  asGuardianError,
  createIdentity,
  FailedCheckError,
  fetchInvitation,
  fetchInvitationTo,
  GuardianError,
} from "@ostrakon/guardian";
import { hasMovedOn, lockKey, notesName, openGuardian, readKeyFile, unlockKey } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Identity, Invitation, Notice } from "@ostrakon/guardian";
import { createAccumulator, createRandom, type EntropyEvent, type Random } from "@ostrakon/prng";
import { readLink } from "@ostrakon/protocol";
import type { BoxPort } from "@ostrakon/transport";
import { httpTransport } from "@ostrakon/transport/http";
import { BoardCopies, type BoardFile } from "./board-copies.js";
import { keyFileName } from "./key-file-name.js";
import { withNoteStore } from "./note-store.js";

/** A `GuardianError` as data, since an error loses its fields on the way from a worker to the page. */
export interface Failure {
  readonly problem: Notice;
  readonly isFailedCheck?: boolean;
}

export interface NewKeyFile {
  readonly name: string;
  readonly text: string;
}

export interface Listener {
  approve(review: BoardReview, report: GuardianReport, files: BoardFile[]): Promise<boolean>;
  report(report: GuardianReport, files: BoardFile[]): void;
  news(news: Notice): void;
  task(task: Notice, share: number): void;
}

const PROGRESS_EVERY_MS = 200;

const transport = httpTransport(fetch);

function failureOf(thrown: unknown): Failure {
  const error = asGuardianError(thrown);
  return { problem: error.problem, isFailedCheck: error instanceof FailedCheckError };
}

/** Everything in the guardian's page that touches the seed. */
export class GuardianSession {
  readonly #link: string;
  readonly #entropy = createAccumulator();
  /** The page may reach no other address than its own, wherever the box stood when the key was made. */
  readonly #box: BoxPort;
  readonly #copies: BoardCopies;
  #identity: Identity | undefined;

  constructor(link: string) {
    const { boxUrl, electionId } = readLink(link);
    this.#link = link;
    this.#box = transport.box(boxUrl);
    this.#copies = new BoardCopies(electionId);
  }

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  fetchInvitation(): Promise<Invitation | Failure> {
    return fetchInvitation(this.#link, transport).catch(failureOf);
  }

  /** The copies of the board hold no secret, so this needs neither a key file nor the box. */
  async loadBoardFiles(): Promise<BoardFile[]> {
    await this.#copies.load();
    return this.#copies.files;
  }

  /** Whether the report no longer holds. That is also so if the box has lost the election. */
  checkIfOutdated({ manifest, progress }: GuardianReport): Promise<boolean | Failure> {
    return this.#box.status(manifest.id).then((status) => !status || hasMovedOn(progress, status), failureOf);
  }

  /** The new key is forgotten at once, so that the guardian must show that its saved file opens. */
  async makeKeyFile(name: string, password: string): Promise<NewKeyFile | Failure> {
    try {
      const random = this.#createRandom();
      const invitation = await fetchInvitation(this.#link, transport);
      const identity = createIdentity(random, invitation, name);
      return { name: keyFileName(invitation.manifest, identity), text: await lockKey(random, identity, password) };
    } catch (error) {
      return failureOf(error);
    }
  }

  /** Gives the election that the key file pins, and its guardian's name. */
  async unlock(bytes: Uint8Array, password: string): Promise<{ invitation: Invitation; name: string } | Failure> {
    const { boxUrl, electionId } = readLink(this.#link);
    try {
      const file = readKeyFile(bytes);
      if (file.election !== electionId) throw new GuardianError({ code: "key-file-of-another-election", params: {} });
      this.#identity = await unlockKey(file, password);
      const { teamHash, name } = this.#identity;
      return { invitation: await fetchInvitationTo({ box: boxUrl, election: electionId, teamHash }, transport), name };
    } catch (error) {
      return failureOf(error);
    }
  }

  /** Stays until this guardian's part is done, and computes on the kernel workers' `ports`. */
  async attend(ports: MessagePort[], listener: Listener): Promise<GuardianReport | Failure> {
    const identity = this.#identity;
    if (!identity) throw new Error("No key file has been opened.");
    let shownAt = performance.now();
    const engine = await createEngine({ ports });
    return withNoteStore(
      notesName(identity),
      () => this.#copies.freeStorage(),
      async (notes) => {
        const guardian = await openGuardian({
          context: { engine, random: this.#createRandom() },
          box: this.#box,
          identity,
          notes,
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
        });
        return guardian.attend();
      },
    )
      .catch(failureOf)
      .finally(() => engine.close());
  }

  #createRandom(): Random {
    if (this.#entropy.ready) return createRandom(this.#entropy);
    throw new GuardianError({ code: "no-randomness", params: {} });
  }
}
