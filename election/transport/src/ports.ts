/** What an election's servers can be asked, however the question travels. */
import type { GroupName } from "@ostrakon/crypto-lib";
import type {
  BallotPlaces,
  CastWeights,
  BoardSource,
  Change,
  Entry,
  Manifest,
  Message,
  Receipt,
  Setup,
} from "@ostrakon/protocol";
import type { SigningKey, Status, Turnout, VoterStatus } from "@ostrakon/protocol";
import type { CodeRequest, Codes, Deposit, Erasure, Half, Installation } from "@ostrakon/protocol/return-codes";
import type { ListPart, ServiceKeys, TableEntry } from "@ostrakon/protocol/return-codes";
import type { Refused } from "./failures.js";

export type Outcome = { readonly accepted: true; readonly receipt: Receipt } | Refused;

/** A ballot box. Every method rejects with an `UnavailableError` if no believable answer comes. */
export interface BoxPort {
  /** The key that signs receipts, which goes into the manifest. */
  key(): Promise<string>;
  /** Undefined if the box has no such election. */
  status(election: string): Promise<Status | undefined>;
  /** Undefined if the credential is not on the roll. */
  voter(election: string, credential: string): Promise<VoterStatus | undefined>;
  turnout(election: string): Promise<Turnout>;
  weights(election: string): Promise<CastWeights>;
  /** The caller must still check the entry's signatures. */
  entry(election: string, position: number): Promise<Entry | undefined>;
  /** Undefined if no ballot has this tracker. */
  ballot(election: string, tracker: string): Promise<BallotPlaces | undefined>;
  /** What the office has done, from the opening on. */
  changes(election: string): Promise<Change[]>;
  /** The ids of the elections that have named this team, as far as the box says. */
  teamElections(team: string): Promise<string[]>;
  create(message: Message<Manifest>, operatorToken: string): Promise<Outcome>;
  /** Safe to repeat: a message that is on the board already gets the same receipt again. */
  send(manifest: Manifest, message: Message): Promise<Outcome>;
  /** Hands over sealed finalisation codes. */
  deposit(election: string, deposit: Deposit): Promise<void>;
  /** The caller must still check the entries. */
  board(election: string): BoardSource;
}

/** What only the office asks of a ballot box. The booth does not carry it. */
export interface UpkeepPort {
  /** What the box's clock shows, if it says. */
  clock(): Promise<string | undefined>;
  /** Tells a box whose clock has jumped what time it is. If its clock agrees, it goes on with this election. */
  confirmClock(setup: Setup, officeKey: SigningKey, now: Date): Promise<void>;
  /** For how many voters on the roll the box has no sealed finalisation code, if it says. */
  missingFinalisationCodes(election: string): Promise<number | undefined>;
}

/** A code service. `keys`, `install` and `enrol` need its operator's token. */
export interface CodeServicePort {
  /** The keys that go into the manifest. */
  keys(election: string, group: GroupName, slots: number, format: Manifest["format"]): Promise<ServiceKeys>;
  install(election: string, installation: Installation): Promise<void>;
  enrol(election: string, voters: readonly TableEntry[]): Promise<void>;
  /** The return codes for the ballot in the request's `entry`. */
  codes(election: string, request: CodeRequest): Promise<Codes | Refused>;
  /** Shows the service a `confirmation` entry. It then gives its half of the finalisation code, and the codes no more. */
  retire(election: string, entry: string): Promise<Half | Refused>;
  /** Has the service erase the tables of void sheets. */
  erase(election: string, erasure: Erasure): Promise<void>;
  /** Shows the service a `stop` or `cancel` entry, at which it destroys the slot keys and the tables. */
  end(election: string, entry: string): Promise<object | Refused>;
  /** Ends the service at a `stop` entry, and gives a part of its list. The board checks the part's signature. */
  list(election: string, entry: string, from: number): Promise<ListPart>;
}

/** Finds the server at an address. */
export interface Transport {
  box(url: string): BoxPort;
  upkeep(url: string): UpkeepPort;
  codeService(url: string, operatorToken?: string): CodeServicePort;
}
