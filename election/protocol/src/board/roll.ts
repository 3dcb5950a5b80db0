import { BallotCertificates } from "../certificates/ballot-certificates.js";
import type { Dependencies, RevocationLists } from "../certificates/revocation-lists.js";
import { parseKey, readKey, readLink, readNumber, writeKey, writeLink, writeWhole } from "../columns/columns.js";
import type { KeyColumn, WholeColumn } from "../columns/columns.js";
import { appendKey, createKeyTable, findKey } from "../columns/key-table.js";
import type { Manifest } from "../manifest/manifest.js";
import type { SheetKeys } from "../schemes/return-codes/sheet.js";
import type { Weighted } from "../secrecy/weights.js";
import { Census, type GroupTurnout } from "./census.js";
import type { EntryRef } from "./step.js";
import { appendTrace, createTraces, findTrace, isStanding, markTrace } from "./traces.js";
import { readConfirmedAt, readEntryRef, readTime, type BallotTrace } from "./traces.js";

export interface Enrolment {
  readonly weight: number;
  readonly group: string;
  /** The public key that is valid now. */
  readonly credential: string;
  /** The keys of the current credential's code sheet, if the scheme has sheets. */
  readonly sheet?: SheetKeys;
}

/** What the roll said of a voter when it was asked. It does not follow later entries. */
export interface Voter extends Enrolment {
  /** Voters are numbered from 1. A voter who was removed keeps that number. */
  readonly number: number;
  /** Ballots cast with the current credential. */
  readonly casts: number;
  /** When the box took the latest of those. */
  readonly castAt?: string;
  /**
   * The last ballot, under whichever of the voter's keys it was cast, unless it was annulled. With a sheet, it counts
   * once it is confirmed.
   */
  readonly ballot?: EntryRef & { readonly tracker: string; readonly counts: boolean; readonly confirmedAt?: number };
  /** The tracker of the voter's last ballot, if that was annulled. */
  readonly annulled?: string;
  readonly isRemoved: boolean;
}

export interface NewBallot {
  readonly tracker: string;
  readonly salt: string;
  readonly time: string;
  /** If so, it counts only from `confirmBallot` on. */
  readonly needsConfirmation: boolean;
  /** The certificates whose revocation would annul it. */
  readonly certificates?: Dependencies;
}

/** A ballot's entry, with its voter's group and weight. */
export interface CastBallot extends EntryRef {
  readonly counts: boolean;
  readonly group: string;
  readonly weight: number;
}

/**
 * The voters and their ballots, as the entries so far have established them. They stand in columns, at about 200 bytes
 * for a voter with a ballot, where objects and strings would take over a kilobyte.
 */
export class Roll {
  readonly ballotTraces = createTraces();
  /** How many voters' ballots wait for their confirmation. */
  protected awaitingConfirmation = 0;
  #census = new Census([]);
  #lastNumber = 0;

  /** By voter number. `credential`, `sheet` and `lastBallot` point to rows of the tables below. */
  readonly #voters: Readonly<
    Record<"cohort" | "credential" | "sheet" | "casts" | "lastBallot" | "isRemoved", WholeColumn>
  > = { cohort: [], credential: [], sheet: [], casts: [], lastBallot: [], isRemoved: [] };
  /** Replaced keys stay here, so that they cannot return. */
  readonly #credentials = { table: createKeyTable(), holder: [] as WholeColumn };
  readonly #sheets = { confirmationKeys: createKeyTable(), returnKeys: [] as KeyColumn };
  /** By the rows of `ballotTraces`. A salt's scope is its credential's row. */
  readonly #ballots = { salts: createKeyTable(), voter: [] as WholeColumn, isUnconfirmed: [] as WholeColumn };
  readonly #certificates = new BallotCertificates();

  /** The number of the latest voter, removed or not. */
  get lastNumber(): number {
    return this.#lastNumber;
  }

  /** Each voter group's turnout, in the manifest's order. */
  get groups(): readonly Readonly<GroupTurnout>[] {
    return this.#census.groups;
  }

  /** How many voters have not been removed. */
  get eligibleCount(): number {
    return this.#census.sum("voters");
  }

  get totalWeight(): number {
    return this.#census.sum("weight");
  }

  /** How many voters have a ballot that counts. */
  get turnout(): number {
    return this.#census.sum("turnout");
  }

  /** The weight of the voters whose ballot counts. */
  get castWeight(): number {
    return this.#census.sum("castWeight");
  }

  /** How many voters of each group have each weight. */
  get eligibleWeights(): Weighted[] {
    return this.#census.weightsOf("voters");
  }

  /** The same for the voters whose ballot counts. */
  get votedWeights(): Required<Weighted>[] {
    return this.#census.weightsOf("turnout");
  }

  voterAt(number: number): Voter | undefined {
    const isListed = Number.isInteger(number) && number >= 1 && number <= this.#lastNumber;
    return isListed ? this.#describe(number, this.#credentialOf(number)) : undefined;
  }

  #describe(number: number, credential: string): Voter {
    const traces = this.ballotTraces;
    const { group, weight } = this.#cohortOf(number);
    const [last, casts] = [readLink(this.#voters.lastBallot, number), readNumber(this.#voters.casts, number)];
    const isAnnulled = last !== undefined && !isStanding(traces, last);
    return {
      number,
      group,
      weight,
      credential,
      sheet: this.#sheetOf(number),
      casts,
      castAt: last !== undefined && casts > 0 ? readTime(traces, last) : undefined,
      ballot: last === undefined || isAnnulled ? undefined : this.#ballotAt(last),
      annulled: isAnnulled ? readKey(traces.trackers.keys, last) : undefined,
      isRemoved: this.#isRemoved(number),
    };
  }

  /** The voter who has this credential now. A replaced or removed credential finds nobody. */
  voterWith(credential: string): Voter | undefined {
    const voter = this.lastHolderOf(credential);
    return voter?.credential === credential && !voter.isRemoved ? voter : undefined;
  }

  /** The latest voter who was given this credential, even if it is no longer valid. */
  lastHolderOf(credential: string): Voter | undefined {
    const row = findKey(this.#credentials.table, credential);
    if (row === undefined) return undefined;
    const number = readNumber(this.#credentials.holder, row);
    const isCurrent = readNumber(this.#voters.credential, number) === row;
    return this.#describe(number, isCurrent ? credential : this.#credentialOf(number));
  }

  /** Whether the roll has ever had a sheet with this `confirmationKey`. */
  hasConfirmationKey(key: string): boolean {
    return findKey(this.#sheets.confirmationKeys, key) !== undefined;
  }

  /** Whether a ballot with this credential and salt has been cast. */
  hasIdentifier(credential: string, salt: string): boolean {
    const row = findKey(this.#credentials.table, credential);
    return row !== undefined && findKey(this.#ballots.salts, salt, row) !== undefined;
  }

  traceOf(tracker: string): BallotTrace | undefined {
    return findTrace(this.ballotTraces, tracker);
  }

  /** The voters whose ballot counts, by rising number, and where each confirmed it. */
  *countedVoters(): Generator<{ readonly number: number; readonly confirmedAt?: number }, void> {
    for (let number = 1; number <= this.#lastNumber; number++) {
      const row = this.#standingBallotOf(number);
      if (row !== undefined && this.#counts(row))
        yield { number, confirmedAt: readConfirmedAt(this.ballotTraces, row) };
    }
  }

  /** Every ballot that was ever cast, by rising position. */
  *castBallots(): Generator<CastBallot, void> {
    const { ballots } = this.ballotTraces;
    for (let row = 0; row < ballots.size; row++) {
      const { position, hash } = readEntryRef(ballots, row);
      const { group, weight } = this.#cohortOf(readNumber(this.#ballots.voter, row));
      yield { position, hash, counts: this.#counts(row), group, weight };
    }
  }

  /** The voters whose ballot `lists` revoke, now that a list with these `serials` has joined them. */
  findRevokedVoters(lists: RevocationLists, serials: Iterable<string>): number[] {
    return [...this.#certificates.findRevoked(lists, serials)].flatMap((row) =>
      isStanding(this.ballotTraces, row) ? readNumber(this.#ballots.voter, row) : [],
    );
  }

  /** How many voters' ballots have certificates for which `lists` do not vouch at `time`. */
  countUnchecked(lists: RevocationLists | undefined, time: string): number {
    let count = 0;
    for (const row of this.#certificates.findUnchecked(lists, time)) if (isStanding(this.ballotTraces, row)) count++;
    return count;
  }

  /** The credential must be new, or that of a removed voter. */
  addVoter({ group, weight, credential, sheet }: Enrolment): void {
    const { cohort, lastBallot } = this.#voters;
    const own = this.#census.cohortFor(group, weight);
    const number = ++this.#lastNumber;
    writeWhole(cohort, number, own);
    this.#census.countVoter(own, 1);
    const formerHolder = this.#issue(number, credential, sheet);
    // A voter whose weight or group is corrected must learn that their ballot was annulled.
    if (formerHolder !== undefined) writeLink(lastBallot, number, readLink(lastBallot, formerHolder));
  }

  /** The voter's last ballot still counts afterwards. */
  replaceCredential(number: number, credential: string, sheet: SheetKeys | undefined): void {
    this.#issue(number, credential, sheet);
    writeWhole(this.#voters.casts, number, 0);
  }

  removeVoter(number: number, deed: EntryRef): void {
    this.annulBallot(number, deed);
    writeWhole(this.#voters.isRemoved, number, 1);
    this.#census.countVoter(readNumber(this.#voters.cohort, number), -1);
  }

  /** The ballot is cast with the voter's current credential, and replaces their last one. */
  castBallot(number: number, ballot: NewBallot, entry: EntryRef): void {
    const { credential, casts, lastBallot } = this.#voters;
    const { salts, voter, isUnconfirmed } = this.#ballots;
    this.#count(number, -1);
    const row = appendTrace(this.ballotTraces, entry, ballot.tracker, ballot.time, this.#standingBallotOf(number));
    appendKey(salts, ballot.salt, readNumber(credential, number));
    writeWhole(voter, row, number);
    writeWhole(isUnconfirmed, row, Number(ballot.needsConfirmation));
    if (ballot.certificates) this.#certificates.add(row, ballot.certificates);
    writeLink(lastBallot, number, row);
    writeWhole(casts, number, readNumber(casts, number) + 1);
    this.#count(number, 1);
  }

  confirmBallot(number: number, confirmation: EntryRef): void {
    const row = this.#standingBallotOf(number);
    if (row === undefined) throw new Error("The voter has no ballot to confirm.");
    this.#count(number, -1);
    markTrace(this.ballotTraces, row, "confirmation", confirmation);
    writeWhole(this.#ballots.isUnconfirmed, row, 0);
    this.#count(number, 1);
  }

  /** Leaves the voter as if they had not voted. No earlier ballot of theirs comes back. */
  annulBallot(number: number, deed: EntryRef): void {
    const row = this.#standingBallotOf(number);
    if (row === undefined) return;
    this.#count(number, -1);
    markTrace(this.ballotTraces, row, "annulment", deed);
  }

  /** Only while there is no voter. */
  protected setGroups({ voterGroups }: Pick<Manifest, "voterGroups">): void {
    this.#census = new Census(voterGroups.map(({ id }) => id));
  }

  /** Gives the number of the voter who had this credential before. */
  #issue(number: number, credential: string, sheet: SheetKeys | undefined): number | undefined {
    const { table, holder } = this.#credentials;
    const known = findKey(table, credential);
    const formerHolder = known === undefined ? undefined : readNumber(holder, known);
    const row = known ?? appendKey(table, credential);
    writeWhole(holder, row, number);
    writeWhole(this.#voters.credential, number, row);
    writeLink(this.#voters.sheet, number, sheet && this.#appendSheet(sheet));
    return formerHolder;
  }

  #appendSheet({ returnKey, confirmationKey }: SheetKeys): number {
    const row = appendKey(this.#sheets.confirmationKeys, confirmationKey);
    writeKey(this.#sheets.returnKeys, row, parseKey(returnKey));
    return row;
  }

  #sheetOf(number: number): SheetKeys | undefined {
    const row = readLink(this.#voters.sheet, number);
    if (row === undefined) return undefined;
    const { returnKeys, confirmationKeys } = this.#sheets;
    return { returnKey: readKey(returnKeys, row), confirmationKey: readKey(confirmationKeys.keys, row) };
  }

  #credentialOf(number: number): string {
    return readKey(this.#credentials.table.keys, readNumber(this.#voters.credential, number));
  }

  #cohortOf(number: number): Weighted {
    return this.#census.cohortAt(readNumber(this.#voters.cohort, number));
  }

  #isRemoved(number: number): boolean {
    return readNumber(this.#voters.isRemoved, number) === 1;
  }

  #ballotAt(row: number): Voter["ballot"] {
    const traces = this.ballotTraces;
    const { position, hash } = readEntryRef(traces.ballots, row);
    const tracker = readKey(traces.trackers.keys, row);
    return { position, hash, tracker, counts: this.#counts(row), confirmedAt: readConfirmedAt(traces, row) };
  }

  #standingBallotOf(number: number): number | undefined {
    const row = readLink(this.#voters.lastBallot, number);
    return row !== undefined && isStanding(this.ballotTraces, row) ? row : undefined;
  }

  #counts(row: number): boolean {
    return isStanding(this.ballotTraces, row) && readNumber(this.#ballots.isUnconfirmed, row) === 0;
  }

  /** Puts the voter's ballot into the totals, or takes it out. */
  #count(number: number, sign: 1 | -1): void {
    const row = this.#standingBallotOf(number);
    if (row === undefined) return;
    if (this.#counts(row)) this.#census.countBallot(readNumber(this.#voters.cohort, number), sign);
    else this.awaitingConfirmation += sign;
  }
}
