import { createEngine } from "@ostrakon/crypto-lib/engine";
import { asGuardianError, createIdentity, FailedCheckError, fetchInvitation, GuardianError } from "@ostrakon/guardian";
import { fetchInvitationTo, hasMovedOn, listElections, lockKey, notesName } from "@ostrakon/guardian";
import { cardOf, firstNotesOf, openGuardian, readKeyFile, unlockKey } from "@ostrakon/guardian";
import type { BoardReview, GuardianReport, Identity, Invitation, Notice, TeamElection } from "@ostrakon/guardian";
import { createAccumulator, createRandom, type EntropyEvent, type Random } from "@ostrakon/prng";
import { httpTransport } from "@ostrakon/transport/http";
import type { Failure } from "../failure.js";
import { AllCopies } from "./all-copies.js";
import type { BoardFile } from "./board-copies.js";
import { fetchAcrossOrigins } from "./fetch-across-origins.js";
import { keyFileName } from "./key-file-name.js";
import { withNoteStore } from "./note-store.js";

export interface NewKeyFile {
  readonly name: string;
  readonly text: string;
}

/** All of a key file but its seed. */
export interface OpenedKey extends Omit<Identity, "seed"> {
  /** The name of its notes, and of the owner of its copies of boards. */
  readonly owner: string;
  readonly card: string;
}

export interface ListedElection extends TeamElection {
  /** The length of its board, in the phases in which a new entry may be a guardian's cue. */
  readonly entries?: number;
  /** False while the officer can still appoint others. */
  readonly guardiansFixed?: boolean;
}

export interface Listener {
  approve(review: BoardReview, report: GuardianReport, files: BoardFile[]): Promise<boolean>;
  report(report: GuardianReport, files: BoardFile[]): void;
  news(news: Notice): void;
  task(task: Notice, share: number): void;
  /** Is asked whenever the visit has nothing to do but wait. */
  shouldLeave(): Promise<boolean>;
}

const PROGRESS_EVERY_MS = 200;

const transport = httpTransport(fetchAcrossOrigins);

/** Ends a visit that is waiting. */
class Leaving extends Error {}

function failureOf(thrown: unknown): Failure {
  const error = asGuardianError(thrown);
  return { problem: error.problem, isFailedCheck: error instanceof FailedCheckError };
}

/** Everything in the guardian's page that touches the seed. Each `box` is the address of the ballot box. */
export class GuardianSession {
  readonly #entropy = createAccumulator();
  readonly #copies = new AllCopies();
  #unlocked: Identity | undefined;

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  fetchInvitation(link: string): Promise<Invitation | Failure> {
    return fetchInvitation(link, transport).catch(failureOf);
  }

  /** The copies of boards hold no secret, so this needs neither a key file nor the box. */
  async loadBoardFiles(known: readonly string[]): Promise<BoardFile[]> {
    await this.#copies.load(known);
    return this.#copies.files;
  }

  /** Whether the report no longer holds. That is also so if the box has lost the election. */
  checkIfOutdated(box: string, { manifest, progress }: GuardianReport): Promise<boolean | Failure> {
    return transport
      .box(box)
      .status(manifest.id)
      .then((status) => !status || hasMovedOn(progress, status), failureOf);
  }

  /** The new key is forgotten at once, so that the guardian must show that its saved file opens. */
  async makeKeyFile(shown: Invitation, name: string, password: string): Promise<NewKeyFile | Failure> {
    try {
      const random = this.#createRandom();
      // The guardians may have been fixed while the form stood open.
      const invitation = await fetchInvitationTo(shown, transport);
      const identity = createIdentity(random, invitation, name);
      const text = await lockKey(random, identity, password);
      const owner = notesName(identity);
      await withNoteStore(
        owner,
        () => this.#copies.freeStorage(owner),
        (notes) => notes.write(firstNotesOf(random, identity)),
      );
      return { name: keyFileName(invitation.manifest, identity), text };
    } catch (error) {
      return failureOf(error);
    }
  }

  /** If the guardian has come by a link, the key must be for that link's `teamHash`. */
  async unlock(bytes: Uint8Array, password: string, teamHash?: string): Promise<OpenedKey | Failure> {
    try {
      const file = readKeyFile(bytes);
      if (teamHash && teamHash !== (file.format === 1 ? file.manifestHash : file.team))
        throw new GuardianError({ code: "key-file-of-another-election", params: {} });
      const identity = (this.#unlocked = await unlockKey(file, password));
      const { format, name, box, election } = identity;
      return {
        format,
        name,
        box,
        election,
        teamHash: identity.teamHash,
        owner: notesName(identity),
        card: cardOf(identity),
      };
    } catch (error) {
      return failureOf(error);
    }
  }

  /** The most urgent comes first. */
  async listElections(box: string): Promise<ListedElection[] | Failure> {
    const port = transport.box(box);
    async function withProgress(election: TeamElection): Promise<ListedElection> {
      const status = ["setup", "closed"].includes(election.phase) ? await port.status(election.id) : undefined;
      return { ...election, entries: status?.entries, guardiansFixed: status?.guardiansFixed };
    }
    try {
      return await Promise.all((await listElections(port, this.#identity)).map(withProgress));
    } catch (error) {
      return failureOf(error);
    }
  }

  /**
   * Stays until this guardian's part is done, and computes on the kernel workers' `ports`. Gives undefined if the listener
   * has it leave before that.
   */
  async attend(
    { box, election }: { box: string; election: string },
    ports: MessagePort[],
    listener: Listener,
  ): Promise<GuardianReport | Failure | undefined> {
    const identity = this.#identity;
    const owner = notesName(identity);
    let shownAt = performance.now();
    const engine = await createEngine({ ports });
    return withNoteStore(
      owner,
      () => this.#copies.freeStorage(owner),
      async (notes) => {
        const guardian = await openGuardian({
          context: { engine, random: this.#createRandom() },
          box: transport.box(box),
          identity,
          election,
          notes,
          copy: await this.#copies.of(election).open(owner),
          wait: true,
          async sleep(ms) {
            if (await listener.shouldLeave()) throw new Leaving();
            await new Promise((resume) => setTimeout(resume, ms));
          },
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
      .catch((error: unknown) => (error instanceof Leaving ? undefined : failureOf(error)))
      .finally(() => engine.close());
  }

  get #identity(): Identity {
    if (!this.#unlocked) throw new Error("No key file has been opened.");
    return this.#unlocked;
  }

  #createRandom(): Random {
    if (this.#entropy.ready) return createRandom(this.#entropy);
    throw new GuardianError({ code: "no-randomness", params: {} });
  }
}
