import { chunks, type Engine } from "@ostrakon/crypto-lib";
import { credentialOf, MAX_ROLL_CHANGES, sign } from "@ostrakon/protocol";
import type { Election, Receipt, Setup, SigningKey } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import {
  depositHash,
  erasureHash,
  installationHash,
  MAX_PER_PART,
  type Deposit,
} from "@ostrakon/protocol/return-codes";
import { demandAnswer, UnavailableError, type BoxPort, type CodeServicePort, type Refused } from "@ostrakon/transport";
import { hashKeyOf, officeKeyOf } from "../secrets.js";
import { issueSheets, sealedFinalisationOf, type Issued, type SheetHolder } from "./code-sheets.js";
import { sheetSeedOf, type Seeds } from "./sheet-seed.js";

/** Well within nginx's default limit of 1 MiB. */
const TABLE_BYTES_AT_ONCE = 2 ** 19;

/** What the office does with box and code service in an election with return codes. Every step is safe to repeat. */
export class ReturnCodesOffice {
  readonly #box: BoxPort;
  readonly #service: CodeServicePort;
  readonly #setup: Setup;
  readonly #id: string;
  readonly #seeds: Seeds;
  readonly #key: SigningKey;

  /** `service` has the operator's token. */
  constructor(servers: { box: BoxPort; service: CodeServicePort }, setup: Setup, { seed, sheetSeed }: Seeds) {
    this.#box = servers.box;
    this.#service = servers.service;
    this.#setup = setup;
    this.#id = setup.manifest.id;
    this.#seeds = { seed, sheetSeed };
    this.#key = officeKeyOf(seed);
  }

  /** Makes a sheet for each voter, in order. */
  issue(
    engine: Engine,
    voters: readonly SheetHolder[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Issued[]> {
    return issueSheets(engine, this.#setup, this.#sheetSeed, voters, onProgress);
  }

  /** Gives the service these voters' tables, and the box its halves. A voter on the roll can vote at once, so it comes first. */
  async handOver(election: Election, issued: readonly Issued[]): Promise<void> {
    const { manifest, group } = election;
    const hashKey = hashKeyOf(this.#sheetSeed);
    const signature = manifest.format === 1 ? undefined : sign(this.#key, installationHash(election, hashKey));
    const keys = election.keys.map((key) => group.encode(key));
    await this.#service.install(this.#id, { manifest, keys, hashKey, signature });
    const tables = byCredential(issued.map(({ forService }) => forService));
    const longest = tables.reduce((most, table) => Math.max(most, Buffer.byteLength(JSON.stringify(table))), 1);
    for (const part of chunks(tables, Math.floor(TABLE_BYTES_AT_ONCE / longest)))
      await this.#service.enrol(this.#id, part);
    await this.#deposit(issued.map(({ forService: { credential }, forBox: sealed }) => ({ credential, sealed })));
  }

  /** Gives the box its halves of these voters' finalisation codes again. */
  deposit(voters: readonly SheetHolder[]): Promise<void> {
    const { manifest } = this.#setup;
    return this.#deposit(
      voters.map((voter) => ({
        credential: credentialOf(this.#id, voter.code).public,
        sealed: sealedFinalisationOf(this.#sheetSeed, manifest, voter),
      })),
    );
  }

  /**
   * Has the service erase the tables of replaced and removed credentials. Call it once the board has that change: if the
   * box refused it, the voter would be left with a sheet that gets no codes. Format 1 has no such step.
   */
  async eraseTables(voided: readonly string[]): Promise<void> {
    if (this.#setup.manifest.format === 1) return;
    for (const credentials of chunks([...voided].sort(), MAX_PER_PART)) {
      const signature = sign(this.#key, erasureHash(this.#setup, credentials));
      await this.#service.erase(this.#id, { credentials, signature });
    }
  }

  /** Has the service destroy its slot keys and tables. `receipt` is that of the office's `stop` or `cancel`. */
  async endService(receipt: Receipt): Promise<void> {
    const answer = await this.#service.end(this.#id, await this.#fetchLine(receipt));
    // An election that is cancelled before its roll has begun was never installed.
    if (!("reason" in answer && answer.reason === "unknown-election")) demandAnswer(answer);
  }

  /** Ends the service, and puts its list onto the board. Resolves to the box's refusal, if it refuses a part. */
  async publishConfirmations(stop: Receipt): Promise<Refused | undefined> {
    const line = await this.#fetchLine(stop);
    let from = 0;
    for (;;) {
      const part = await this.#service.list(this.#id, line, from);
      const { total, trackers } = part.body;
      if (part.body.from !== from || (trackers.length === 0 && total > 0))
        throw new UnavailableError("The code service gave another part of its list than it was asked for.");
      const outcome = await this.#box.send(this.#setup.manifest, part);
      if (!outcome.accepted) return outcome;
      from += trackers.length;
      if (from >= total) return undefined;
    }
  }

  get #sheetSeed(): string {
    return sheetSeedOf({ ...this.#seeds, manifest: this.#setup.manifest });
  }

  async #deposit(all: Deposit["codes"]): Promise<void> {
    for (const codes of chunks(byCredential(all), MAX_ROLL_CHANGES))
      await this.#box.deposit(this.#id, { codes, signature: sign(this.#key, depositHash(this.#setup, codes)) });
  }

  /** The service checks the entry. */
  async #fetchLine({ position }: Receipt): Promise<string> {
    const entry = await this.#box.entry(this.#id, position);
    if (!entry) throw new UnavailableError(`The ballot box no longer has entry ${position}.`);
    return canonicalJson(entry);
  }
}

/** The order of the officer's list would tell a server whose credential is whose. */
function byCredential<T extends { readonly credential: string }>(items: readonly T[]): T[] {
  return [...items].sort((a, b) => (a.credential < b.credential ? -1 : 1));
}
