/** The booth's state, its events and its effects. None of it holds a key or a nonce. */
import { contestKindOf, gradesIn, isWrittenName, namesIn, ranksIn } from "@ostrakon/protocol";
import type { Answer as ContestAnswer, Choices, Contest, Receipt } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import type { KeystoreFile } from "./certificate/api.js";
import type { Knowledge, SavedKnowledge } from "./knowledge.js";
import type { Attempt, Failure, Overview, Sealed, SignedIn, VoteQuery, VoteReport, WorkReport } from "./session/api.js";

/** A screen that has an entry in the tab's history. A number is the contest at that position on the voter's ballot. */
export type Place = "sign-in" | number | "review";

export type Screen =
  | { readonly name: "loading" }
  | { readonly name: "not-open" }
  | { readonly name: "sign-in"; readonly isBusy?: boolean }
  | { readonly name: "contest"; readonly at: number }
  /** It `isBusy` from the press of Cast until the booth has looked for news. Nothing has been sent by then. */
  | { readonly name: "review"; readonly sealed?: Sealed; readonly isBusy?: boolean }
  /** A ballot that will never be cast. `link` holds its nonce and choices, and comes a moment after the tracker. */
  | { readonly name: "challenge"; readonly tracker: string; readonly link?: string }
  /** The voter has pressed Cast. Once it is not `isBusy`, the answer is overdue and the buttons work again. */
  | {
      readonly name: "sending";
      readonly sealed: Sealed;
      readonly replaces?: string;
      readonly isRepeat: boolean;
      readonly isBusy: boolean;
    }
  /** With return codes: the box has the voter's one ballot. `work` is set only if this tab sealed it. */
  | {
      readonly name: "codes";
      readonly work?: WorkReport;
      readonly codes?: ReturnCodes["codes"];
      readonly isBusy: boolean;
      readonly hasConfirmed?: boolean;
    }
  /** With return codes: the vote counts, and the confirmation code gives the finalisation code. */
  | { readonly name: "confirmed"; readonly isBusy: boolean }
  | {
      readonly name: "receipt";
      readonly finalisationCode?: string;
      /** The voting has ended, and the code service no longer gives its half of the finalisation code. */
      readonly isCodeLost?: boolean;
      readonly work?: WorkReport;
    }
  | { readonly name: "closed" }
  | { readonly name: "cancelled" };

export const isLastScreen = ({ name }: Screen): boolean => ["receipt", "closed", "cancelled"].includes(name);

export type ScreenOf<Name extends Screen["name"]> = Extract<Screen, { name: Name }>;

/** The booth's requests to the box are numbered, since answers can arrive out of order. */
export interface Polling {
  /** The number of the latest request. */
  readonly requestId: number;
  /** Answers up to this number are out of date. */
  readonly outdatedUpTo: number;
  /** The next request waits for a timer. */
  readonly isWaiting: boolean;
  /** How many requests were made since the knowledge last changed. The pause grows with it. */
  readonly tries: number;
}

export interface State {
  readonly screen: Screen;
  /** A new object for each occurrence, so that a repeated problem takes the focus again. */
  readonly failure?: Failure;
  readonly overview?: Overview;
  /** What is known about the voter who signed in last at this tab. */
  readonly knowledge?: Knowledge;
  /** The voter's contests, for as long as the session holds the voter's key. */
  readonly contests?: readonly Contest[];
  /** As the last sign-in gave it. The receipt needs it after the contests are forgotten. */
  readonly shuffled?: SignedIn["shuffled"];
  readonly choices: Choices;
  readonly hasReviewed: boolean;
  /** How many withdrawals and notices the voter has been shown before casting. */
  readonly newsShown: number;
  /** The link brought a voting code. */
  readonly hasCode: boolean;
  /** The number of the work that the screen waits for. The answer to any earlier work is dropped. */
  readonly task: number;
  readonly polling: Polling;
}

export const initialState = (hasCode: boolean, saved?: SavedKnowledge): State => ({
  screen: { name: "loading" },
  knowledge: saved,
  choices: {},
  hasReviewed: false,
  newsShown: 0,
  hasCode,
  task: 0,
  polling: { requestId: 0, outdatedUpTo: 0, isWaiting: false, tries: 0 },
});

/** What the voter does. */
export type Action =
  | { readonly type: "load" }
  | { readonly type: "sign-in"; readonly keystore?: KeystoreFile }
  | { readonly type: "choose"; readonly contest: string; readonly answer: ContestAnswer }
  /** Leaves a contest for the next one, or for the review if the voter came from there. */
  | { readonly type: "proceed" }
  | { readonly type: "go"; readonly place: Place }
  /** The voter has pressed the browser's Back or Forward. */
  | { readonly type: "traverse"; readonly place: Place }
  /** The voter has come back to the tab. */
  | { readonly type: "return" }
  | { readonly type: "seal-again" }
  | { readonly type: "challenge"; readonly tracker: string }
  | { readonly type: "end-challenge" }
  | { readonly type: "cast" }
  | { readonly type: "fetch-codes" }
  | { readonly type: "confirm" }
  /** A part of the page reports a failure of its own, such as a script that did not load. */
  | { readonly type: "fail"; readonly failure: Failure };

/** What the session and the clock answer. */
export type Answer =
  | { readonly type: "overview-fetched"; readonly requestId: number; readonly answer: Attempt<Overview> }
  | { readonly type: "looked-up"; readonly requestId: number; readonly answer: Attempt<VoteReport> }
  | { readonly type: "signed-in"; readonly requestId: number; readonly answer: Attempt<SignedIn> }
  | { readonly type: "sealed"; readonly task: number; readonly answer: Attempt<Sealed> }
  | { readonly type: "challenged"; readonly task: number; readonly answer: Attempt<{ readonly link: string }> }
  | { readonly type: "news-fetched"; readonly task: number; readonly answer: Attempt<Overview> }
  | (Sent & { readonly type: "cast-answered"; readonly answer: Attempt<Receipt> })
  | { readonly type: "codes-fetched"; readonly task: number; readonly answer: Attempt<ReturnCodes> }
  | { readonly type: "confirm-answered"; readonly task: number; readonly answer: Attempt<Finalised> }
  | TimerEvent;

export type TimerEvent =
  | { readonly type: "overdue"; readonly task: number }
  | { readonly type: "news-overdue"; readonly task: number }
  | { readonly type: "poll-due"; readonly requestId: number };

export type BoothEvent = Action | Answer;

interface Sent {
  readonly task: number;
  readonly tracker: string;
  readonly replaces?: string;
}

export type Effect =
  | { readonly do: "fetch-overview"; readonly requestId: number }
  | { readonly do: "look-up"; readonly requestId: number; readonly query: VoteQuery }
  | { readonly do: "sign-in"; readonly requestId: number; readonly query?: VoteQuery; readonly keystore?: KeystoreFile }
  | { readonly do: "choose"; readonly choices: Choices }
  | { readonly do: "seal"; readonly task: number; readonly choices: Choices }
  | { readonly do: "challenge"; readonly task: number; readonly tracker: string }
  | { readonly do: "fetch-news"; readonly task: number }
  | (Sent & { readonly do: "cast" })
  | { readonly do: "fetch-codes"; readonly task: number }
  | { readonly do: "confirm"; readonly task: number }
  | { readonly do: "push"; readonly place: Place }
  | { readonly do: "wait"; readonly ms: number; readonly event: TimerEvent }
  /** Ends the session, and with it every secret. */
  | { readonly do: "end" };

export interface Step {
  readonly state: State;
  readonly effects: readonly Effect[];
}

export const step = (state: State, ...effects: Effect[]): Step => ({ state, effects });

/** Always the same object, so that a screen can tell whether an answer has changed. */
const NO_ANSWER: ContestAnswer = [];

export const answerIn = ({ choices }: State, { id }: Contest): ContestAnswer =>
  Object.hasOwn(choices, id) ? choices[id] : NO_ANSWER;

/** The ids of the options that are selected, ranked or graded. */
export function chosenIn(state: State, contest: Contest): readonly string[] {
  const answer = answerIn(state, contest);
  return [...ranksIn(answer).flat(), ...gradesIn(answer).keys()];
}

/** Whether the answer can be sealed. A name is kept as the voter has left it, which may be too long or repeated. */
export function isAnswered(state: State, contest: Contest): boolean {
  const answer = answerIn(state, contest);
  const areNamesValid = namesIn(answer).every((name, i, names) => isWrittenName(name) && names.indexOf(name) === i);
  return areNamesValid && contestKindOf(contest).isValid(contest, answer);
}

/** The chosen options in the ballot's order, not in the order of the clicks. */
export function optionsChosenIn(state: State, contest: Contest): Contest["options"] {
  const chosen = chosenIn(state, contest);
  return contest.options.filter(({ id }) => chosen.includes(id));
}

export const isBusy = ({ screen }: State): boolean => "isBusy" in screen && screen.isBusy === true;
