/** The booth's states, what can happen to them, and what they ask to be done. None of it holds a key or a nonce. */
import type { Choices, Contest, Receipt } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import type { KeystoreFile } from "./certificate/api.js";
import type { Bookmark, Knowledge } from "./knowledge.js";
import type { Attempt, Failure, Overview, Question, Report, Sealed, SignedIn, WorkReport } from "./session/api.js";

/** A screen that has an entry in the tab's history. A number is the contest at that position on the voter's ballot. */
export type Place = "sign-in" | number | "review";

export type Screen =
  | { readonly name: "loading" }
  | { readonly name: "not-open" }
  | { readonly name: "sign-in"; readonly isBusy?: boolean }
  | { readonly name: "contest"; readonly at: number }
  | { readonly name: "review"; readonly sealed?: Sealed }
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
  /** With return codes: the box has the voter's one ballot. Only if that is the one sealed here is there its `work`. */
  | {
      readonly name: "codes";
      readonly work?: WorkReport;
      readonly codes?: ReturnCodes["codes"];
      readonly isBusy: boolean;
      readonly hasConfirmed?: boolean;
    }
  /** With return codes: the vote counts, and the confirmation code gives the finalisation code. */
  | { readonly name: "confirmed"; readonly isBusy: boolean }
  | { readonly name: "receipt"; readonly finalisationCode?: string; readonly work?: WorkReport }
  | { readonly name: "closed" };

export type ScreenOf<Name extends Screen["name"]> = Extract<Screen, { name: Name }>;

/** The booth's questions to the box are numbered, since answers can overtake each other. */
export interface Inquiry {
  readonly asked: number;
  /** Answers up to this number are out of date. */
  readonly outdated: number;
  /** The next question waits for a timer. */
  readonly isWaiting: boolean;
  /** How many questions the present doubt has taken. */
  readonly tries: number;
}

export interface State {
  readonly screen: Screen;
  /** A new object for each occurrence, so that a repeated problem takes the focus again. */
  readonly failure?: Failure;
  readonly overview?: Overview;
  /** Of the voter who signed in last at this tab. */
  readonly knowledge?: Knowledge;
  /** The voter's contests, for as long as the session holds the voter's key. */
  readonly contests?: readonly Contest[];
  readonly choices: Choices;
  readonly hasReviewed: boolean;
  /** The link brought a voting code. */
  readonly hasCode: boolean;
  /** The number of the work that the screen waits for. The answer to any earlier work is dropped. */
  readonly task: number;
  readonly inquiry: Inquiry;
}

export const initialState = (hasCode: boolean, bookmark?: Bookmark): State => ({
  screen: { name: "loading" },
  knowledge: bookmark,
  choices: {},
  hasReviewed: false,
  hasCode,
  task: 0,
  inquiry: { asked: 0, outdated: 0, isWaiting: false, tries: 0 },
});

/** What the voter does. */
export type Action =
  | { readonly type: "load" }
  | { readonly type: "sign-in"; readonly keystore?: KeystoreFile }
  | { readonly type: "choose"; readonly contest: string; readonly options: readonly string[] }
  /** On from a contest: to the next, or straight back to the review if the voter came from there. */
  | { readonly type: "proceed" }
  | { readonly type: "go"; readonly place: Place }
  /** By the browser's Back or Forward. */
  | { readonly type: "traverse"; readonly place: Place }
  | { readonly type: "seal-again" }
  | { readonly type: "challenge"; readonly tracker: string }
  | { readonly type: "end-challenge" }
  | { readonly type: "cast" }
  | { readonly type: "fetch-codes" }
  | { readonly type: "confirm" }
  /** A part of the page has failed by itself. */
  | { readonly type: "fail"; readonly failure: Failure };

/** What the session and the clock answer. */
export type Answer =
  | { readonly type: "looked"; readonly asked: number; readonly answer: Attempt<Overview> }
  | { readonly type: "reported"; readonly asked: number; readonly answer: Attempt<Report> }
  | { readonly type: "signed-in"; readonly asked: number; readonly answer: Attempt<SignedIn> }
  | { readonly type: "sealed"; readonly task: number; readonly answer: Attempt<Sealed> }
  | { readonly type: "challenged"; readonly task: number; readonly answer: Attempt<{ readonly link: string }> }
  | (Sent & { readonly type: "cast-answered"; readonly answer: Attempt<Receipt> })
  | { readonly type: "codes-fetched"; readonly task: number; readonly answer: Attempt<ReturnCodes> }
  | { readonly type: "confirm-answered"; readonly task: number; readonly answer: Attempt<Finalised> }
  | Alarm;

export type Alarm =
  { readonly type: "overdue"; readonly task: number } | { readonly type: "ask-again"; readonly asked: number };

export type BoothEvent = Action | Answer;

interface Sent {
  readonly task: number;
  readonly tracker: string;
  readonly replaces?: string;
}

export type Effect =
  | { readonly do: "look"; readonly asked: number }
  | { readonly do: "look-up"; readonly asked: number; readonly question: Question }
  | { readonly do: "sign-in"; readonly asked: number; readonly question?: Question; readonly keystore?: KeystoreFile }
  | { readonly do: "choose"; readonly choices: Choices }
  | { readonly do: "seal"; readonly task: number; readonly choices: Choices }
  | { readonly do: "challenge"; readonly task: number; readonly tracker: string }
  | (Sent & { readonly do: "cast" })
  | { readonly do: "fetch-codes"; readonly task: number }
  | { readonly do: "confirm"; readonly task: number }
  | { readonly do: "push"; readonly place: Place }
  | { readonly do: "wait"; readonly ms: number; readonly alarm: Alarm }
  /** Ends the session, and with it every secret. */
  | { readonly do: "end" };

export interface Step {
  readonly state: State;
  readonly effects: readonly Effect[];
}

export const step = (state: State, ...effects: Effect[]): Step => ({ state, effects });

export const chosenIn = ({ choices }: State, { id }: Contest): readonly string[] =>
  Object.hasOwn(choices, id) ? choices[id] : [];

/** In the ballot's order, whatever that of the clicks. */
export function optionsChosenIn(state: State, contest: Contest): Contest["options"] {
  const chosen = chosenIn(state, contest);
  return contest.options.filter(({ id }) => chosen.includes(id));
}

export const isBusy = ({ screen }: State): boolean => "isBusy" in screen && screen.isBusy === true;
