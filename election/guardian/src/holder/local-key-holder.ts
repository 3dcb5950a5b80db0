import type { Context } from "@ostrakon/crypto-lib";
import { fingerprintOf, signingBaseOf, signMessage, withKeys, type Message, type SigningKey } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { jointKeys } from "@ostrakon/protocol/threshold";
import type { Checkpoint, CheckpointStore } from "../auditor/checkpoint.js";
import type { RoundNotes } from "../format-1/round-notes.js";
import { answerInRound } from "../format-1/rounds.js";
import type { BoardSummary, GuardianProfile, KeyHolder, KeyRequest, Promises } from "../key-holder.js";
import { check } from "../messages.js";
import type { SharesRequest } from "../requests.js";
import { collectShares, commitToPolynomials, dealShares } from "./ceremony.js";
import { decryptRows } from "./decryption.js";
import { signingKeyOf, type Identity } from "./identity.js";
import { notesOn, openNotes, sealNotes, withNotesOn, type Notes, type NoteStore } from "./notes.js";
import { acceptBoard, type AcceptedBoard } from "./promises.js";
import { shuffleRows } from "./shuffles.js";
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
    const { election, ceremony, closedBoard, isCancelled, isIncomplete } = this.#notes;
    return Promise.resolve({ election, ceremony, closedBoard, isCancelled, isIncomplete });
  }

  follow(board: BoardSummary): Promise<void> {
    return this.#enqueue(async () => {
      const { promises } = acceptBoard(this.profile, this.#notes, board);
      if (canonicalJson(promises) !== canonicalJson(this.#notes)) await this.#store(promises);
    });
  }

  approve(board: BoardSummary): Promise<void> {
    return this.#enqueue(() =>
      this.#store({ ...acceptBoard(this.profile, this.#notes, board).promises, closedBoard: board.closedBoard }),
    );
  }

  answer(board: BoardSummary, request: KeyRequest, onProgress?: Turn["onProgress"]): Promise<Message[]> {
    return this.#enqueue(async () => {
      const { kind } = request;
      const accepted = acceptBoard(this.profile, this.#notes, board, kind !== "guardian-key");
      const { setup, promises } = accepted;
      const guardian = board.guardians.indexOf(this.profile.key) + 1;
      check(guardian > 0, "not-appointed");
      const turn = { context: this.#context, board, setup, guardian, secret: this.#key.secret, onProgress };
      const { bodies, round = this.#notes.round } = await this.#compute(turn, accepted, request);
      // Stored even if nothing is new, since the write is how a store finds out that somebody else uses these notes.
      await this.#store({ ...promises, round });
      const base = signingBaseOf(setup, { guardians: board.guardians, guardianNames: board.names }, kind);
      return bodies.map((body) => signMessage(base, this.#key, kind, { guardian, ...body }));
    });
  }

  async #compute(
    early: Turn,
    { setup, keys, promises }: AcceptedBoard,
    request: KeyRequest,
  ): Promise<{ bodies: object[]; round?: RoundNotes }> {
    if (request.kind === "guardian-key") return { bodies: [await commitToPolynomials(early)] };
    check(keys, "keys-missing");
    const keyed = { ...early, keys, setup: withKeys(setup, jointKeys(setup, keys)) };
    if (request.kind === "guardian-shares") return { bodies: [await dealShares(keyed)] };
    if (request.kind === "presence") return { bodies: [{ time: request.time }] };
    if (request.kind === "guardian-confirmation") {
      this.#shares = await collectShares(keyed, request);
      const stated = setup.manifest.format === 1 ? { fingerprint: fingerprintOf(keyed.setup) } : { time: request.time };
      return { bodies: [{ ...stated, ceremony: promises.ceremony }] };
    }

    const { closedBoard } = promises;
    check(closedBoard, "closed-board-unapproved");
    if (request.kind === "attestation") return { bodies: [{ board: closedBoard, turnout: request.turnout }] };
    const turn = { ...keyed, closedBoard };
    const sharesFor = async (sent: SharesRequest): Promise<bigint[]> =>
      (this.#shares ??= await collectShares({ ...turn, onProgress: undefined }, sent));
    if ("round" in request) return answerInRound(turn, request, sharesFor, this.#notes.round);
    if (request.kind === "decryption") return { bodies: [await decryptRows(turn, request, await sharesFor(request))] };
    return { bodies: await shuffleRows(turn, request) };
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

/** The holder of an identity's key for one of its elections. Its notes are encrypted in `store`. */
export async function openKeyHolder(
  context: Context,
  identity: Identity,
  election: string,
  store: NoteStore,
): Promise<LocalKeyHolder> {
  const { name, teamHash } = identity;
  const key = signingKeyOf(identity);
  const stored = openNotes(identity, (await store.read()) ?? "") ?? { isIncomplete: true };
  async function save(latest: Notes): Promise<void> {
    await store.write(sealNotes(context.random, identity, withNotesOn(identity, election, stored, latest)));
  }
  return new LocalKeyHolder(
    context,
    { name, key: key.public, election, teamHash },
    key,
    notesOn(election, stored),
    save,
  );
}
