/** What passes between the page and its protocol worker. All of it is plain data. */
import type { KernelChoice, KernelName, OutsourceOptions, OutsourceReport } from "@ostrakon/crypto-lib";
import type { Messages } from "@ostrakon/locales/booth";
import type { Contest, Manifest, Receipt } from "@ostrakon/protocol";
import type { Fault } from "../certificate/api.js";

/** Why a step did not succeed. None of these says whether a vote counts. */
export type Problem = keyof Messages["problems"];

export interface Failure {
  readonly problem: Problem;
  /** What is wrong with a certificate file. */
  readonly fault?: Fault;
}

export type Attempt<T> = T | Failure;

export interface Overview {
  readonly manifest: Manifest;
  readonly closes: string;
  /** By the box's clock. */
  readonly voting: "not-open" | "open" | "closed";
  /** By the box's clock, and negative once the time has passed. */
  readonly opensInMs: number;
  /** Voting has closed, and the box is done with the ballots that came in time. */
  readonly isFinal: boolean;
}

/** A voter's last ballot on the board, as the box has signed for it. */
export interface StoredBallot {
  readonly ballot: Receipt;
  readonly replacesEarlier: boolean;
  /** Of the entry that makes it count: the ballot itself, or with return codes its confirmation. */
  readonly counted?: Receipt;
}

/** What the booth asks the box. */
export interface Question {
  /** The voter's public credential. */
  readonly voter: string;
  /** Of ballots that this tab has sent. */
  readonly trackers: readonly string[];
}

/** The box's answer. */
export interface Report {
  readonly overview: Overview;
  readonly last?: StoredBallot;
  /** Of the trackers in the question, the one that stands last on the board. */
  readonly own?: string;
}

export interface SignedIn {
  readonly contests: readonly Contest[];
  readonly credential: string;
  readonly report: Report;
}

/** A real election always has both on `auto`. */
export interface Switches {
  readonly kernel: KernelChoice;
  readonly when: NonNullable<OutsourceOptions["when"]>;
}

export interface Listener {
  /** Of preparing the ballot, from 0 to 1. */
  progress(share: number): void;
  /** Whether the voter lets the exp-servers help. Nothing is sent to them before. */
  mayOutsource(): Promise<boolean>;
}

/** Where a ballot's work ran, and how long it took. */
export interface WorkReport {
  readonly kernel: KernelName;
  readonly workers: number;
  readonly powers: number;
  readonly outsourcing?: OutsourceReport;
  readonly prepareMs: number;
  readonly sealMs: number;
}

export interface Sealed {
  readonly tracker: string;
  /** Not with return codes, and not once the ballot has been sent. */
  readonly challengeable: boolean;
  readonly work: WorkReport;
}
