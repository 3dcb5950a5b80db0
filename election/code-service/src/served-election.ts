import { decrypt, LruCache, regroup, type Engine } from "@ostrakon/crypto-lib";
import { ballotShape, checkElection, contestsOf, demand, isReceiptFor, isSigned } from "@ostrakon/protocol";
import { messageHash, parseEntry, receiptOf, Refusal, sign, verifyBallot } from "@ostrakon/protocol";
import type { Ballot, Election, Entry, MessageKind } from "@ostrakon/protocol";
import { canonicalJson, parse } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, codeServiceOf, confirmationShape } from "@ostrakon/protocol/return-codes";
import { layoutOf, lookUpCodes } from "@ostrakon/protocol/return-codes";
import type { Codes, Installation, TableEntry } from "@ostrakon/protocol/return-codes";
import { deriveKeys, type OwnKeys } from "./keys.js";
import type { CodeStore } from "./store.js";

export interface ServiceContext {
  readonly engine: Engine;
  readonly store: CodeStore;
  readonly seed: string;
}

type StoredEntry = Entry & { readonly digest: string };

const REMEMBERED_BALLOTS = 1024;

/** One election at the code service. It trusts the office for the tables, and the box and the voter for nothing. */
export class ServedElection {
  readonly election: Election;
  readonly #context: ServiceContext;
  readonly #keys: OwnKeys;
  readonly #hashKey: string;
  /** The codes of recent ballots, by digest, so that a voter who asks again and again causes no new work. */
  readonly #lookUps = new LruCache<string, Promise<string[]>>(REMEMBERED_BALLOTS);

  private constructor(context: ServiceContext, election: Election, keys: OwnKeys, hashKey: string) {
    this.#context = context;
    this.election = election;
    this.#keys = keys;
    this.#hashKey = hashKey;
  }

  /** Refuses an election whose manifest names other keys than this service's. */
  static async open(context: ServiceContext, id: string, installation: Installation): Promise<ServedElection> {
    const election = await checkElection(context.engine, installation);
    const { key, slotKeys } = codeServiceOf(election.manifest);
    const keys = await deriveKeys(context, id, election.manifest.group, slotKeys.length);
    const isOwn = election.manifest.id === id && canonicalJson(keys.published) === canonicalJson({ key, slotKeys });
    demand(isOwn, "mismatch", "The manifest names another code service's keys.");
    return new ServedElection(context, election, keys, installation.hashKey);
  }

  async enrol(voters: readonly TableEntry[]): Promise<void> {
    const { manifest } = this.election;
    for (const group of new Set(voters.map((voter) => voter.group))) contestsOf(manifest, group);
    demand(
      await this.#context.store.enrol(manifest.id, voters),
      "duplicate",
      "A voter has another sheet already. A new sheet needs a new voting code.",
    );
  }

  /** Gives all of a ballot's codes or none. A voter may ask any number of times, but only ever for one ballot. */
  async codes(request: { readonly entry: string; readonly signature: string }): Promise<Codes> {
    const { election } = this;
    const { store } = this.#context;
    const entry = this.#parseBoardEntry(request.entry, "ballot");
    const ballot = parse(ballotShape, entry.body, "The ballot");
    const { credential, tracker } = ballot;
    this.#demandAuthor(entry, credential);
    demand(
      ballot.replaces === null,
      "superseded",
      "This election takes one ballot from each voter, which replaces none.",
    );
    demand(
      isSigned(credential, codeRequestHash(election, tracker), request.signature),
      "bad-signature",
      "Only the voter may ask.",
    );
    const voter = await store.voter(election.manifest.id, credential);
    demand(voter, "unknown-credential", "The service has no table for this credential.");
    demand(voter !== "confirmed", "duplicate", "The ballot is confirmed, so its codes are no longer given.");
    const { digest } = entry;
    const lookingUp = this.#lookUps.get(digest) ?? this.#lookUps.set(digest, this.#lookUp(voter, ballot));
    const codes = await lookingUp.catch((error: unknown) => {
      if (!(error instanceof Refusal)) this.#lookUps.delete(digest);
      throw error;
    });
    // A device that had seen one ballot's codes could show them for another.
    const isFirst = await store.bind(election.manifest.id, credential, tracker);
    demand(isFirst, "already-sent", "The service has answered another ballot of this voter's.");
    return { codes, approval: sign(this.#keys.signing, approvalHash(election, credential, tracker)) };
  }

  /** Erases a confirmed voter's table. From then on, the codes would only show the vote to whoever holds the sheet. */
  async retire(line: string): Promise<void> {
    const { store } = this.#context;
    const { id } = this.election.manifest;
    const entry = this.#parseBoardEntry(line, "confirmation");
    const { credential, tracker, approval } = parse(confirmationShape, entry.body, "The confirmation");
    const voter = await store.voter(id, credential);
    demand(voter, "unknown-credential", "The service has no table for this credential.");
    if (voter === "confirmed") return;
    this.#demandAuthor(entry, voter.sheet.confirmationKey);
    // An unapproved confirmation never counts, and without the table the voter could not make one that does.
    const isApproved = isSigned(this.#keys.signing.public, approvalHash(this.election, credential, tracker), approval);
    demand(isApproved, "bad-signature", "The service has not approved the ballot that this confirms.");
    await store.eraseCodeTable(id, credential);
  }

  async #lookUp(voter: TableEntry, ballot: Ballot): Promise<string[]> {
    const { election } = this;
    const { engine } = this.#context;
    const { credential } = ballot;
    await verifyBallot(engine, election, voter, ballot);

    const [alpha, ...betas] = (ballot.content as { codes: string[] }).codes.map((hex) => BigInt(`0x${hex}`));
    const { contests } = layoutOf(election.manifest, contestsOf(election.manifest, voter.group));
    const partialCodes = regroup(
      await decrypt(engine, this.#keys.slots, { alpha, betas }),
      contests.map(({ slots }) => slots),
    );
    const slots = contests.map(({ contest }, i) => ({ contest, items: partialCodes[i] }));
    const codes = lookUpCodes({ setup: election, hashKey: this.#hashKey, credential }, voter.table, slots);
    demand(codes, "no-codes", "The ballot does not hold a different option of its contest in every slot.");
    return codes;
  }

  /** Demands the box's signature. Otherwise a ballot that the box never took could use up a voter's one answer. */
  #parseBoardEntry(line: string, kind: MessageKind): StoredEntry {
    const entry = parseEntry(line);
    const receipt = receiptOf(entry);
    const signed = entry.kind === kind && isReceiptFor(this.election.manifest.keys.box, receipt, entry);
    demand(signed, "bad-signature", `That is not a ${kind} which the ballot box has signed.`);
    // One key signs for all of a box's elections.
    demand(entry.election === this.election.manifest.id, "mismatch", "The entry is from another election's board.");
    return { ...entry, digest: receipt.digest };
  }

  #demandAuthor(entry: StoredEntry, key: string): void {
    const hash = messageHash(this.election, entry.kind, entry.digest);
    demand(isSigned(key, hash, entry.signature), "bad-signature", "The message does not have its author's signature.");
  }
}
