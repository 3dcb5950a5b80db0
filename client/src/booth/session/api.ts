/** What passes between the page and its protocol worker. All of it is plain data. */
import type { KernelChoice, KernelName, OutsourceOptions, OutsourceReport } from "@ostrakon/crypto-lib";
import type { Messages } from "@ostrakon/locales/booth";
import type { Contest, Manifest, Receipt } from "@ostrakon/protocol";
import type { KeystoreProblem } from "../certificate/api.js";

/** Why a step did not succeed. None of these says whether a vote counts. */
export type ProblemCode = keyof Messages["problems"];

export interface Failure {
  readonly problem: ProblemCode;
  /** What is wrong with the voter's certificate file, if that is the cause. */
  readonly keystoreProblem?: KeystoreProblem;
}

export type Attempt<T> = T | Failure;

export interface Overview {
  readonly manifest: Manifest;
  readonly closes: string;
  /** Whether voting is open, by the box's clock. */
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
  /** The receipt of the entry that makes it count: the ballot itself, or with return codes its confirmation. */
  readonly counted?: Receipt;
}

/** What the booth asks the box about one voter. */
export interface VoteQuery {
  /** The voter's public credential. */
  readonly voter: string;
  /** The trackers of the ballots that this tab has sent. */
  readonly trackers: readonly string[];
}

/** The box's answer to a `VoteQuery`. */
export interface VoteReport {
  readonly overview: Overview;
  readonly last?: StoredBallot;
  /** Whichever of the query's trackers stands last on the board. */
  readonly own?: string;
}

export interface SignedIn {
  readonly contests: readonly Contest[];
  readonly credential: string;
  readonly report: VoteReport;
}

/** Settings that a trial lets the voter change. A real election always has both on `auto`. */
export interface Switches {
  readonly kernel: KernelChoice;
  readonly when: NonNullable<OutsourceOptions["when"]>;
}

export interface PreparationListener {
  /** How much of the ballot is prepared, from 0 to 1. */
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
  /** False with return codes, and once the ballot has been sent. */
  readonly challengeable: boolean;
  readonly work: WorkReport;
}
