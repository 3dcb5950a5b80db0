import type { Counts } from "../choices.js";
import type { Election, Setup } from "../election.js";
import { ceremonyDigest, type GuardianKey } from "../ceremony/keys.js";
import type { SealedShares } from "../ceremony/shares.js";
import type { SheetKeys } from "../schemes/return-codes/sheet.js";
import { traitsOf } from "../schemes/traits.js";
import type { Tally } from "../tally/tally.js";
import type { Change } from "./changes.js";
import type { EntryRef } from "./step.js";

export const PHASES = ["setup", "open", "closed", "counted"] as const;
/** While `open`, ballots are still refused outside the election's times. */
export type Phase = (typeof PHASES)[number];

export interface Voter {
  readonly weight: number;
  readonly group: string;
  /** The public key that is valid now. */
  credential: string;
  /** Ballots cast with the current credential. */
  casts: number;
  /** The keys of the current credential's code sheet, if the scheme has sheets. */
  sheet?: SheetKeys;
  /** The last ballot, under whichever of the voter's keys it was cast. With a sheet, it counts once it is confirmed. */
  ballot?: EntryRef & { readonly tracker: string; readonly counts: boolean; readonly confirmedAt?: number };
}

/** The entries that decide what became of one ballot. */
export interface BallotTrace {
  readonly ballot: EntryRef;
  /** When the box took it. */
  readonly time: string;
  confirmation?: EntryRef;
  /** The voter's next ballot. */
  successor?: EntryRef;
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

/** Everything that the entries so far have established. Only the board's rules change it. */
export class ElectionState {
  readonly setup: Setup;
  phase: Phase = "setup";
  /** The closing time, from the manifest or from the latest extension. */
  closes: string;
  /** The office numbers its messages, so that none can be repeated, moved or left out unseen. */
  officeMessages = 0;
  /** What the office has done, from the opening on. */
  readonly changes: Change[] = [];

  /** The guardians' signing keys. Guardian i has key i - 1. */
  guardians: readonly string[] = [];
  guardianNames: readonly string[] = [];
  readonly guardianKeys = new Map<number, GuardianKey>();
  /** The encrypted shares, by sender and then by recipient. */
  readonly shares = new Map<number, ReadonlyMap<number, SealedShares>>();
  readonly confirmed = new Set<number>();
  /** Set once every guardian's key is in. */
  election: Election | undefined;

  /** Voter i is at i - 1. */
  readonly voters: Voter[] = [];
  /** Replaced keys stay here, so that they cannot return. */
  readonly credentials = new Map<string, Voter>();
  readonly #groups: ReadonlyMap<string, GroupTurnout>;
  /** Each ballot's credential and salt. */
  readonly identifiers = new Set<string>();
  /** Every ballot, by its tracker. */
  readonly traces = new Map<string, BallotTrace>();

  /** The hash of the closing entry. No ballot can be added or changed without changing it. */
  closedBoard: string | undefined;
  readonly attested = new Set<number>();
  /** The tally of the latest round of decrypting. */
  tally: Tally | undefined;
  counts: Counts | undefined;
  /** How many shuffled ballots turned out to be no valid vote. */
  invalid: number | undefined;

  constructor(setup: Setup) {
    this.setup = setup;
    this.closes = setup.manifest.closes;
    const empty = { voters: 0, weight: 0, turnout: 0, castWeight: 0 };
    this.#groups = new Map(setup.manifest.voterGroups.map(({ id }) => [id, { group: id, ...empty }]));
  }

  /** Each voter group's turnout, in the manifest's order. */
  get groups(): readonly Readonly<GroupTurnout>[] {
    return [...this.#groups.values()];
  }

  get totalWeight(): number {
    return this.groups.reduce((sum, { weight }) => sum + weight, 0);
  }

  /** How many voters have a ballot that counts. */
  get turnout(): number {
    return this.groups.reduce((sum, { turnout }) => sum + turnout, 0);
  }

  /** The weight of the voters whose ballot counts. */
  get castWeight(): number {
    return this.groups.reduce((sum, { castWeight }) => sum + castWeight, 0);
  }

  /** With return codes: how many ballots were sent, and are not confirmed. */
  get unconfirmed(): number | undefined {
    // Those elections take one ballot from each voter.
    return traitsOf(this.setup.manifest).hasReturnCodes ? this.traces.size - this.turnout : undefined;
  }

  addVoter(voter: Voter): void {
    const group = this.#groupOf(voter);
    this.voters.push(voter);
    this.credentials.set(voter.credential, voter);
    group.voters++;
    group.weight += voter.weight;
  }

  /** The voter's last ballot still counts afterwards. */
  replaceCredential(voter: Voter, credential: string, sheet: SheetKeys | undefined): void {
    Object.assign(voter, { credential, sheet, casts: 0 });
    this.credentials.set(credential, voter);
  }

  setBallot(voter: Voter, ballot: NonNullable<Voter["ballot"]>): void {
    if (ballot.counts && !voter.ballot?.counts) {
      const group = this.#groupOf(voter);
      group.turnout++;
      group.castWeight += voter.weight;
    }
    voter.ballot = ballot;
  }

  /** The voter who has this credential now. A replaced credential finds nobody. */
  voterWith(credential: string): Voter | undefined {
    const voter = this.credentials.get(credential);
    return voter?.credential === credential ? voter : undefined;
  }

  /** Undefined until every guardian's key is in. */
  get ceremony(): string | undefined {
    return this.election && ceremonyDigest(this.setup, this.orderedKeys, this.guardians);
  }

  /** The keys that are in, by guardian number. */
  get orderedKeys(): GuardianKey[] {
    return [...this.guardianKeys].sort(([a], [b]) => a - b).map(([, key]) => key);
  }

  #groupOf({ group }: Voter): GroupTurnout {
    const found = this.#groups.get(group);
    if (!found) throw new Error("The roll has a voter of no group.");
    return found;
  }
}
