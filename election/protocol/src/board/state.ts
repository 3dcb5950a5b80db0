import type { RevocationLists } from "../certificates/revocation-lists.js";
import type { Counts } from "../choices.js";
import { withKeys, type Election, type Setup } from "../election.js";
import { ceremonyDigest, type GuardianKey } from "../ceremony/keys.js";
import type { SealedShares } from "../ceremony/shares.js";
import { traitsOf } from "../schemes/traits.js";
import type { Withheld } from "../secrecy/shapes.js";
import type { DetailsByContest } from "../tally/details.js";
import type { Tally } from "../tally/tally.js";
import type { Change } from "./changes.js";
import { Roll } from "./roll.js";

export const PHASES = ["setup", "open", "closed", "counted", "cancelled"] as const;
/** While `open`, ballots are still refused outside the election's times. */
export type Phase = (typeof PHASES)[number];

/** Everything that the entries so far have established. Only the board's rules change it. */
export class ElectionState extends Roll {
  /** A draft replaces it, until the roll begins. */
  setup: Setup;
  phase: Phase = "setup";
  /** The hash of the latest entry. */
  lastEntry = "";
  /** The closing time, from the manifest or from the latest extension. */
  closes: string;
  /** The office numbers its messages, so that none can be repeated, moved or left out unseen. */
  officeMessages = 0;
  /** What the office has done, from the opening on. */
  changes: Change[] = [];
  /** Those of `changes` that are neither to the roll nor to revocation lists. They stay few, so each request may read them. */
  rareChanges: Change[] = [];

  /** The guardians' signing keys. Guardian i has key i - 1. */
  guardians: readonly string[] = [];
  guardianNames: readonly string[] = [];
  readonly guardianKeys = new Map<number, GuardianKey>();
  /** The encrypted shares, by sender and then by recipient. */
  readonly shares = new Map<number, ReadonlyMap<number, SealedShares>>();
  readonly confirmed = new Set<number>();
  /** When each guardian last said that they had loaded their key. */
  readonly presences = new Map<number, string>();
  /** The hashes of the teams that earlier drafts named. */
  readonly formerTeams = new Set<string>();
  /** Set once every guardian's key is in. */
  election: Election | undefined;

  /** The revocation lists in force, from the first rule on that needs them. */
  revocations: RevocationLists | undefined;

  /** The entry with which the office ended the voting. */
  stop: { readonly hash: string; readonly time: string } | undefined;
  /** How much of the code service's list of confirmations is on the board. */
  confirmationList: { readonly length: number; readonly total: number; readonly last: string } | undefined;
  /** The hash that the guardians sign. No ballot can be added or changed without changing it. */
  closedBoard: string | undefined;
  readonly attested = new Set<number>();
  /** From the close on. In format 1 it is that of the latest round. */
  tally: Tally | undefined;
  withheld: Withheld | undefined;
  counts: Counts | undefined;
  accepted: Readonly<Record<string, boolean>> | undefined;
  details: DetailsByContest | undefined;
  lot: string | undefined;
  /** How many shuffled rows turned out to be no valid vote. */
  invalid: number | undefined;

  constructor(setup: Setup) {
    super();
    this.setup = setup;
    this.closes = setup.manifest.closes;
    this.setGroups(setup.manifest);
  }

  /** The manifest of a draft takes the place of the one before, with its closing time. The ceremony stays as it is. */
  redraft(setup: Setup): void {
    this.setup = setup;
    this.election &&= withKeys(setup, this.election.keys);
    this.closes = setup.manifest.closes;
    this.changes = this.changes.filter(({ kind }) => kind !== "extension");
    this.rareChanges = this.rareChanges.filter(({ kind }) => kind !== "extension");
    this.setGroups(setup.manifest);
  }

  logChange(change: Change): void {
    this.changes.push(change);
    if (change.kind !== "roll" && change.kind !== "revocations") this.rareChanges.push(change);
  }

  /** Begins the ceremony anew, with these guardians or with none. */
  appoint(keys: readonly string[], names: readonly string[]): void {
    Object.assign(this, { guardians: keys, guardianNames: names, election: undefined });
    for (const sent of [this.guardianKeys, this.shares, this.confirmed, this.presences]) sent.clear();
  }

  /** The election opens on cue, and the office has not given it. */
  get awaitsStart(): boolean {
    const { manifest } = this.setup;
    return manifest.format !== 1 && manifest.onCue === true && !this.rareChanges.some(({ kind }) => kind === "start");
  }

  /** The closing time, or that of an earlier stop. */
  get endOfVoting(): string {
    return this.stop && this.stop.time < this.closes ? this.stop.time : this.closes;
  }

  /** With return codes: how many ballots were sent, and are neither confirmed nor annulled. */
  get unconfirmed(): number | undefined {
    return traitsOf(this.setup.manifest).hasReturnCodes ? this.awaitingConfirmation : undefined;
  }

  /** Undefined until every guardian's key is in. */
  get ceremony(): string | undefined {
    return this.election && ceremonyDigest(this.setup, this.orderedKeys, this.guardians);
  }

  /** The keys that are in, by guardian number. */
  get orderedKeys(): GuardianKey[] {
    return [...this.guardianKeys].sort(([a], [b]) => a - b).map(([, key]) => key);
  }
}
