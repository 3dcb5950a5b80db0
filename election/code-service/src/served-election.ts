import { decrypt, LruCache, regroup, type SecretKey } from "@ostrakon/crypto-lib";
import { ballotShape, checkElection, contestsOf, demand, hashOfReceipt, isReceiptFor } from "@ostrakon/protocol";
import { isSigned, messageHash, parseEntry, receiptOf, Refusal, sign, signMessage } from "@ostrakon/protocol";
import type { Election, Entry, Manifest, Message, MessageKind, SigningKey } from "@ostrakon/protocol";
import { parse } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, codeServiceOf, confirmationShape } from "@ostrakon/protocol/return-codes";
import { erasureHash, lookUpCodes, MAX_PER_PART } from "@ostrakon/protocol/return-codes";
import type { CodeRequest, Codes, Erasure, Installation, TableEntry } from "@ostrakon/protocol/return-codes";
import { format1 } from "./format-1/served-format.js";
import { format2 } from "./format-2.js";
import { deriveSlotKeys, encodeSlotKeys, signingKeyOf } from "./keys.js";
import { keysLost, votingEnded } from "./refusals.js";
import type { BallotRequest, ServedFormat, ServiceContext } from "./served-format.js";

type StoredEntry = Entry & { readonly digest: string; readonly hash: string };

const FORMATS: Readonly<Record<Manifest["format"], ServedFormat>> = { 1: format1, 2: format2 };

const REMEMBERED_BALLOTS = 1024;

/** One election at the code service. It trusts the office for the tables, and the box and the voter for nothing. */
export class ServedElection {
  readonly election: Election;
  readonly #id: string;
  readonly #context: ServiceContext;
  readonly #format: ServedFormat;
  readonly #signing: SigningKey;
  readonly #hashKey: string;
  #slotKeys: Promise<SecretKey<bigint> | undefined> | undefined;
  /** The codes of recent ballots, by credential, so that a voter who asks again and again causes no new work. */
  #lookUps = new LruCache<string, { digest: string; codes: Promise<string[]> }>(REMEMBERED_BALLOTS);

  private constructor(context: ServiceContext, election: Election, hashKey: string) {
    this.#context = context;
    this.election = election;
    this.#id = election.manifest.id;
    this.#format = FORMATS[election.manifest.format];
    this.#signing = signingKeyOf(context.seed, this.#id);
    this.#hashKey = hashKey;
  }

  /** Refuses an election whose manifest names another signing key than this service's. It needs no slot key. */
  static async open(context: ServiceContext, id: string, installation: Installation): Promise<ServedElection> {
    const election = await checkElection(context.engine, installation);
    const served = new ServedElection(context, election, installation.hashKey);
    const isOwn = election.manifest.id === id && served.#signing.public === codeServiceOf(election.manifest).key;
    demand(isOwn, "mismatch", "The manifest names another code service's keys.");
    return served;
  }

  /** Refuses unless the service has the secrets of the manifest's slot keys. */
  async loadSlotKeys(): Promise<SecretKey<bigint>> {
    // The keys' file may have outlived the voting.
    await this.#demandRunning();
    const loading = (this.#slotKeys ??= this.#deriveSlotKeys());
    // A failure is not remembered, so that putting the file back needs no restart.
    const keys = await loading.catch((error: unknown) => {
      this.#slotKeys = undefined;
      throw error;
    });
    if (keys) return keys;
    this.#slotKeys = undefined;
    await this.#demandRunning();
    throw keysLost();
  }

  async enrol(voters: readonly TableEntry[]): Promise<void> {
    const { manifest } = this.election;
    for (const group of new Set(voters.map((voter) => voter.group))) contestsOf(manifest, group);
    const fit = voters.every(({ half }) => (half === undefined) === (manifest.format === 1));
    demand(fit, "malformed", "A voter has a half of the finalisation code from format 2 on, and none in format 1.");
    await this.#demandRunning();
    demand(
      await this.#context.store.enrol(this.#id, voters),
      "duplicate",
      "A voter has another sheet already. A new sheet needs a new voting code.",
    );
  }

  /** Gives all of a ballot's codes or none. A voter may ask any number of times, but only ever for one ballot. */
  async codes(request: CodeRequest): Promise<Codes> {
    const { election } = this;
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
    this.#format.demandEntitled(election, { ...request, ballot });
    const codes = await this.#lookUpOnce(entry.digest, await this.#readTable(credential), { ...request, ballot });
    // A device that had seen one ballot's codes could show them for another.
    if (!(await this.#context.store.bind(this.#id, credential, tracker))) {
      this.#lookUps.delete(credential);
      // The table may have been erased during the look-up.
      await this.#readTable(credential);
      throw new Refusal("already-sent", "The service has answered another ballot of this voter's.");
    }
    return { codes, approval: sign(this.#signing, approvalHash(election, credential, tracker)) };
  }

  /**
   * Takes a confirmation, and gives the service's half of the finalisation code. It erases the voter's table, since the
   * codes would from then on only show the vote to whoever holds the sheet.
   */
  async retire(line: string): Promise<string | undefined> {
    const { store } = this.#context;
    const entry = this.#parseBoardEntry(line, "confirmation");
    const { credential, tracker, approval } = parse(confirmationShape, entry.body, "The confirmation");
    const voter = await store.voter(this.#id, credential);
    demand(voter, "unknown-credential", "The service has no table for this credential.");
    if (voter !== "erased") this.#demandAuthor(entry, voter.sheet.confirmationKey);
    // An unapproved confirmation never counts, and without the table the voter could not make one that does.
    const isApproved = isSigned(this.#signing.public, approvalHash(this.election, credential, tracker), approval);
    demand(isApproved, "bad-signature", "The service has not approved the ballot that this confirms.");
    const half = await this.#format.confirm(store, this.#id, credential, tracker);
    this.#lookUps.delete(credential);
    return half;
  }

  /** Erases the tables of voters who were removed or have a new sheet. */
  async erase({ credentials, signature }: Erasure): Promise<void> {
    this.#demandFormat2();
    const signed = isSigned(this.election.manifest.keys.office, erasureHash(this.election, credentials), signature);
    demand(signed, "bad-signature", "The erasure does not have the office's signature.");
    await this.#context.store.eraseSheets(this.#id, credentials);
    for (const credential of credentials) this.#lookUps.delete(credential);
  }

  /** Takes the office's `stop` or `cancel`, and destroys the slot keys and the tables. Resolves to the entry's hash. */
  async end(line: string, ...kinds: readonly ("stop" | "cancel")[]): Promise<string> {
    this.#demandFormat2();
    const entry = this.#parseBoardEntry(line, ...kinds);
    this.#demandAuthor(entry, this.election.manifest.keys.office);
    const { store, log } = this.#context;
    const advice = `The slot keys could not be destroyed. Delete slot-keys/${this.#id} yourself, if it is still there.`;
    try {
      await store.end(this.#id, (err) => log?.error({ err, election: this.#id }, advice));
    } finally {
      this.#slotKeys = undefined;
      this.#lookUps = new LruCache(REMEMBERED_BALLOTS);
    }
    return entry.hash;
  }

  /** A part of the list of confirmations. The voting ends first, so no half is given that the list lacks. */
  async list(line: string, from: number): Promise<Message> {
    const stop = await this.end(line, "stop");
    const { total, trackers } = await this.#context.store.listConfirmed(this.#id, from, MAX_PER_PART);
    demand(from === 0 || from < total, "malformed", `The list has only ${total} trackers.`);
    return signMessage(this.election, this.#signing, "confirmations", { stop, from, total, trackers });
  }

  async #deriveSlotKeys(): Promise<SecretKey<bigint> | undefined> {
    const { manifest } = this.election;
    const { slotKeys } = codeServiceOf(manifest);
    const seed = this.#format.slotSeedOf(this.#context, this.#id);
    const keys = seed && (await deriveSlotKeys(this.#context.engine, seed, this.#id, manifest.group, slotKeys.length));
    return keys && encodeSlotKeys(keys).join() === slotKeys.join() ? keys : undefined;
  }

  async #readTable(credential: string): Promise<TableEntry> {
    const { store } = this.#context;
    const voter = await store.voter(this.#id, credential);
    demand(voter, "unknown-credential", "The service has no table for this credential.");
    return voter === "erased" ? this.#format.refuseErased(store, this.#id, credential) : voter;
  }

  /** `digest` is the ballot's, which covers its annex. */
  #lookUpOnce(digest: string, voter: TableEntry, request: BallotRequest): Promise<string[]> {
    const { credential } = voter;
    const known = this.#lookUps.get(credential);
    if (known?.digest === digest) return known.codes;
    const codes = this.#lookUp(voter, request).catch((error: unknown) => {
      if (!(error instanceof Refusal)) this.#lookUps.delete(credential);
      throw error;
    });
    return this.#lookUps.set(credential, { digest, codes }).codes;
  }

  async #lookUp(voter: TableEntry, request: BallotRequest): Promise<string[]> {
    const { election } = this;
    const { engine } = this.#context;
    const keys = await this.loadSlotKeys();
    const sealed = await this.#format.verifyCodes(engine, election, voter, request);
    const contests = contestsOf(election.manifest, voter.group);
    const partialCodes = regroup(
      await decrypt(engine, keys, sealed),
      contests.map(({ choose }) => Array.from({ length: choose.max })),
    );
    const slots = contests.map((contest, i) => ({ contest, items: partialCodes[i] }));
    const owner = { setup: election, hashKey: this.#hashKey, credential: voter.credential };
    const codes = lookUpCodes(owner, voter.table, slots);
    demand(codes, "no-codes", "The ballot does not hold a different option of its contest in every slot.");
    return codes;
  }

  async #demandRunning(): Promise<void> {
    if (await this.#context.store.hasEnded(this.#id)) throw votingEnded();
  }

  #demandFormat2(): void {
    demand(this.election.manifest.format !== 1, "out-of-turn", "An election in format 1 has no such step.");
  }

  /** Demands the box's signature. Otherwise a ballot that the box never took could use up a voter's one answer. */
  #parseBoardEntry(line: string, ...kinds: readonly MessageKind[]): StoredEntry {
    const entry = parseEntry(line);
    const receipt = receiptOf(entry);
    const signed = kinds.includes(entry.kind) && isReceiptFor(this.election.manifest.keys.box, receipt, entry);
    demand(signed, "bad-signature", `That is not a ${kinds.join(" or a ")} which the ballot box has signed.`);
    // One key signs for all of a box's elections.
    demand(entry.election === this.#id, "mismatch", "The entry is from another election's board.");
    return { ...entry, digest: receipt.digest, hash: hashOfReceipt(receipt) };
  }

  #demandAuthor(entry: StoredEntry, key: string): void {
    const hash = messageHash(this.election, entry.kind, entry.digest);
    demand(isSigned(key, hash, entry.signature), "bad-signature", "The message does not have its author's signature.");
  }
}
