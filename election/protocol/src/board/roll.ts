import type { Dependencies } from "../certificates/revocation-lists.js";
import type { Manifest } from "../manifest/manifest.js";
import type { SheetKeys } from "../schemes/return-codes/sheet.js";
import type { EntryRef } from "./step.js";

export interface Voter {
  readonly weight: number;
  readonly group: string;
  /** The public key that is valid now. */
  credential: string;
  /** Ballots cast with the current credential. */
  casts: number;
  /** When the box took the latest of those. */
  castAt?: string;
  /** The keys of the current credential's code sheet, if the scheme has sheets. */
  sheet?: SheetKeys;
  /**
   * The last ballot, under whichever of the voter's keys it was cast, unless it was annulled. With a sheet, it counts
   * once it is confirmed.
   */
  ballot?: EntryRef & {
    readonly tracker: string;
    readonly counts: boolean;
    readonly confirmedAt?: number;
    /** The certificates whose revocation would annul it. */
    readonly certificates?: Dependencies;
  };
  /** The tracker of the voter's last ballot, if that was annulled. */
  annulled?: string;
  isRemoved?: true;
}

/** The entries that decide what became of one ballot. */
export interface BallotTrace {
  readonly ballot: EntryRef;
  /** When the box took it. */
  readonly time: string;
  confirmation?: EntryRef;
  /** The voter's next ballot. */
  successor?: EntryRef;
  /** The office's deed that annulled it. */
  annulment?: EntryRef;
}

/** Who may vote in one voter group, and who has. */
export interface GroupTurnout {
  readonly group: string;
  voters: number;
  weight: number;
  /** The voters whose ballot counts, and their weight. */
  turnout: number;
  castWeight: number;
}

/** The voters and their ballots, as the entries so far have established them. */
export class Roll {
  /** Voter i is at i - 1. A voter who was removed keeps that place. */
  readonly voters: Voter[] = [];
  /** Replaced keys stay here, so that they cannot return. */
  readonly credentials = new Map<string, Voter>();
  /** Every `confirmationKey` that the roll has had. */
  readonly confirmationKeys = new Set<string>();
  /** Each ballot's credential and salt. */
  readonly identifiers = new Set<string>();
  /** Every ballot, by its tracker. */
  readonly traces = new Map<string, BallotTrace>();
  /** How many voters' ballots wait for their confirmation. */
  protected awaitingConfirmation = 0;
  #groups: ReadonlyMap<string, GroupTurnout> = new Map();

  /** Each voter group's turnout, in the manifest's order. */
  get groups(): readonly Readonly<GroupTurnout>[] {
    return [...this.#groups.values()];
  }

  /** The voters who have not been removed. */
  get eligible(): Voter[] {
    return this.voters.filter(({ isRemoved }) => !isRemoved);
  }

  get eligibleCount(): number {
    return this.#sum("voters");
  }

  get totalWeight(): number {
    return this.#sum("weight");
  }

  /** How many voters have a ballot that counts. */
  get turnout(): number {
    return this.#sum("turnout");
  }

  /** The weight of the voters whose ballot counts. */
  get castWeight(): number {
    return this.#sum("castWeight");
  }

  addVoter(voter: Voter): void {
    const group = this.#groupOf(voter);
    // A voter whose weight or group is corrected must learn that their ballot was annulled.
    voter.annulled = this.credentials.get(voter.credential)?.annulled;
    this.voters.push(voter);
    this.replaceCredential(voter, voter.credential, voter.sheet);
    group.voters++;
    group.weight += voter.weight;
  }

  /** The voter's last ballot still counts afterwards. */
  replaceCredential(voter: Voter, credential: string, sheet: SheetKeys | undefined): void {
    Object.assign(voter, { credential, sheet, casts: 0 });
    this.credentials.set(credential, voter);
    if (sheet) this.confirmationKeys.add(sheet.confirmationKey);
  }

  removeVoter(voter: Voter, deed: EntryRef): void {
    const group = this.#groupOf(voter);
    this.annulBallot(voter, deed);
    voter.isRemoved = true;
    group.voters--;
    group.weight -= voter.weight;
  }

  setBallot(voter: Voter, ballot: Voter["ballot"]): void {
    this.#count(voter, -1);
    voter.ballot = ballot;
    voter.annulled = undefined;
    this.#count(voter, 1);
  }

  /** Leaves the voter as if they had not voted. No earlier ballot of theirs comes back. */
  annulBallot(voter: Voter, deed: EntryRef): void {
    const tracker = voter.ballot?.tracker;
    const trace = tracker && this.traces.get(tracker);
    if (!trace) return;
    trace.annulment = deed;
    this.setBallot(voter, undefined);
    voter.annulled = tracker;
  }

  /** The voter who has this credential now. A replaced or removed credential finds nobody. */
  voterWith(credential: string): Voter | undefined {
    const voter = this.credentials.get(credential);
    return voter?.credential === credential && !voter.isRemoved ? voter : undefined;
  }

  /** Only while there is no voter. */
  protected setGroups({ voterGroups }: Manifest): void {
    const empty = { voters: 0, weight: 0, turnout: 0, castWeight: 0 };
    this.#groups = new Map(voterGroups.map(({ id }) => [id, { group: id, ...empty }]));
  }

  #count(voter: Voter, sign: 1 | -1): void {
    if (!voter.ballot) return;
    if (voter.ballot.counts) {
      const group = this.#groupOf(voter);
      group.turnout += sign;
      group.castWeight += sign * voter.weight;
    } else this.awaitingConfirmation += sign;
  }

  #sum(field: Exclude<keyof GroupTurnout, "group">): number {
    return this.groups.reduce((sum, group) => sum + group[field], 0);
  }

  #groupOf({ group }: Voter): GroupTurnout {
    const found = this.#groups.get(group);
    if (!found) throw new Error("The roll has a voter of no group.");
    return found;
  }
}
