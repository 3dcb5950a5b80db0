import type { Context } from "@ostrakon/crypto-lib";
import { fingerprintOf, signMessage, withKeys, type Message, type SigningKey } from "@ostrakon/protocol";
import { jointKeys } from "@ostrakon/protocol/threshold";
import type { Checkpoint, CheckpointStore } from "../auditor/checkpoint.js";
import type { BoardSummary, GuardianProfile, KeyHolder, KeyRequest, Promises } from "../key-holder.js";
import { check } from "../messages.js";
import { collectShares, commitToPolynomials, dealShares } from "./ceremony.js";
import { signingKeyOf, type Identity } from "./identity.js";
import { openNotes, sealNotes, type Notes, type NoteStore, type RoundNotes } from "./notes.js";
import { acceptBoard, type AcceptedBoard } from "./promises.js";
import { decryptBallots, shuffleBallots } from "./shuffles.js";
import { decryptSums } from "./sums.js";
import type { Turn } from "./turn.js";

/** A key holder in this process. Its notes also keep the auditor's checkpoint, where nobody can forge it. */
export class LocalKeyHolder implements KeyHolder, CheckpointStore {
  readonly profile: GuardianProfile;
  readonly #context: Context;
  readonly #key: SigningKey;
  readonly #save: (notes: Notes) => Promise<void>;
  #notes: Notes;
  /** The guardian's share of each key. The promised keys fix the shares, so they are worked out only once. */
  #shares: bigint[] | undefined;
  #lastCall: Promise<unknown> = Promise.resolve();

  constructor(
    context: Context,
    profile: GuardianProfile,
    key: SigningKey,
    notes: Notes,
    save: (notes: Notes) => Promise<void>,
  ) {
    this.profile = profile;
    this.#context = context;
    this.#key = key;
    this.#notes = notes;
    this.#save = save;
  }

  get checkpoint(): Checkpoint {
    const { verified, takenBack, rewritten } = this.#notes;
    return { verified, takenBack, rewritten };
  }

  saveCheckpoint({ verified, takenBack }: Checkpoint): Promise<void> {
    return this.#enqueue(() => this.#store({ verified, takenBack }));
  }

  readPromises(): Promise<Promises> {
    const { election, ceremony, closedBoard } = this.#notes;
    return Promise.resolve({ election, ceremony, closedBoard });
  }

  follow(board: BoardSummary): Promise<void> {
    return this.#enqueue(async () => {
      const { election, ceremony } = acceptBoard(this.profile, this.#notes, board).promises;
      if (election !== this.#notes.election || ceremony !== this.#notes.ceremony)
        await this.#store({ election, ceremony });
    });
  }

  approve(board: BoardSummary): Promise<void> {
    return this.#enqueue(() =>
      this.#store({ ...acceptBoard(this.profile, this.#notes, board).promises, closedBoard: board.closedBoard }),
    );
  }

  answer(board: BoardSummary, request: KeyRequest, onProgress?: Turn["onProgress"]): Promise<Message[]> {
    return this.#enqueue(async () => {
      const accepted = acceptBoard(this.profile, this.#notes, board);
      const { setup, promises } = accepted;
      const guardian = board.guardians.indexOf(this.profile.key) + 1;
      check(guardian > 0, "not-appointed");
      const turn = { context: this.#context, board, setup, guardian, secret: this.#key.secret, onProgress };
      const { bodies, round = this.#notes.round } = await this.#compute(turn, accepted, request);
      // Stored even if nothing is new, since the write is how a store finds out that somebody else uses these notes.
      await this.#store({ ...promises, round });
      return bodies.map((body) => signMessage(setup, this.#key, request.kind, { guardian, ...body }));
    });
  }

  async #compute(
    early: Turn,
    { setup, keys, promises }: AcceptedBoard,
    request: KeyRequest,
  ): Promise<{ bodies: object[]; round?: RoundNotes }> {
    if (request.kind === "guardian-key") return { bodies: [await commitToPolynomials(early)] };
    check(keys, "keys-missing");
    const turn = { ...early, keys, setup: withKeys(setup, jointKeys(setup, keys)) };
    if (request.kind === "guardian-shares") return { bodies: [await dealShares(turn)] };
    if (request.kind === "guardian-confirmation") {
      this.#shares = await collectShares(turn, request);
      return { bodies: [{ fingerprint: fingerprintOf(turn.setup), ceremony: promises.ceremony }] };
    }

    check(promises.closedBoard, "closed-board-unapproved");
    if (request.kind === "attestation") return { bodies: [{ board: promises.closedBoard, turnout: request.turnout }] };
    if (request.kind === "shuffle") return { bodies: await shuffleBallots(turn, request) };
    const shares = (this.#shares ??= await collectShares({ ...turn, onProgress: undefined }, request));
    if (request.kind === "decryption") return { bodies: [await decryptBallots(turn, request, shares)] };
    const { body, round } = await decryptSums(turn, request, shares[0], this.#notes.round);
    return { bodies: [body], round };
  }

  async #store(changes: Notes): Promise<void> {
    const notes = { ...this.#notes, ...changes };
    await this.#save(notes);
    this.#notes = notes;
  }

  /** Runs calls one after the other. Two at once could each be checked against the notes before the other's promise. */
  #enqueue<T>(call: () => Promise<T>): Promise<T> {
    const result = this.#lastCall.then(call);
    this.#lastCall = result.catch(() => undefined);
    return result;
  }
}

/** The holder of an identity's key, whose notes are encrypted in `store`. */
export async function openKeyHolder(context: Context, identity: Identity, store: NoteStore): Promise<LocalKeyHolder> {
  const { name, election, manifestHash } = identity;
  const key = signingKeyOf(identity);
  const notes = openNotes(identity, (await store.read()) ?? "") ?? {};
  const save = (latest: Notes): Promise<void> => store.write(sealNotes(context.random, identity, latest));
  return new LocalKeyHolder(context, { name, key: key.public, election, manifestHash }, key, notes, save);
}
