/** What passes between the page and its protocol worker. All of it is plain data. */
import type { KernelChoice, KernelName, OutsourceOptions, OutsourceReport } from "@ostrakon/crypto-lib";
import type { Messages } from "@ostrakon/locales/booth";
import type { Contest, Manifest, Receipt, Status } from "@ostrakon/protocol";
import type { KeystoreProblem } from "../certificate/api.js";

/** Why a step did not succeed. Only those after which the voter is forgotten say whether a vote counts. */
export type ProblemCode = keyof Messages["problems"];

export interface Failure {
  readonly problem: ProblemCode;
  /** What is wrong with the voter's certificate file, if that is the cause. */
  readonly keystoreProblem?: KeystoreProblem;
}

export type Attempt<T> = T | Failure;

/** What the office has said about the ballot since the opening. Both lists only grow. */
export type News = Required<Pick<Status, "withdrawn" | "notices">>;

export interface Overview {
  readonly manifest: Manifest;
  readonly closes: string;
  /** Whether voting is open, by the box's clock. */
  readonly voting: "not-open" | "open" | "closed";
  /** By the box's clock, and negative once the time has passed. */
  readonly opensInMs: number;
  /** Voting has closed, and the box is done with the ballots that came in time. */
  readonly isFinal: boolean;
  /** The office has closed or cancelled the election, so no extension can open it again. */
  readonly isOver: boolean;
  readonly cancellation?: Status["cancellation"];
  readonly news: News;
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
  /** The tracker of the voter's last ballot, as far as the tab knows. */
  readonly lastKnown?: string;
}

/** The box's answer to a `VoteQuery`. */
export interface VoteReport {
  readonly overview: Overview;
  readonly last?: StoredBallot;
  /** Whichever of the query's trackers stands last on the board. */
  readonly own?: string;
  /** Instead of `last`, if the office has annulled that: its tracker, and those of the query's that are on the board. */
  readonly annulled?: { readonly tracker: string; readonly stored: readonly string[] };
}

export interface SignedIn {
  readonly contests: readonly Contest[];
  /** The ids of those whose votes or written names are shuffled, and so may be published. */
  readonly shuffled: readonly string[];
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

/** With return codes, from format 2 on, only the holder of a ballot's `ticket` gets its codes. */
export interface SealedWithTicket extends Sealed {
  readonly ticket?: object;
}
