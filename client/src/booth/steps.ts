/** Steps that several rules share, since both the voter's actions and the box's answers can lead to them. */
import type { KeystoreFile } from "./certificate/api.js";
import { afterConfirming, afterSending, queryOf, type Knowledge } from "./knowledge.js";
import type { Failure, Overview, Sealed, WorkReport } from "./session/api.js";
import { isAnswered, step, type Effect, type Place, type Screen, type State, type Step } from "./state.js";

/** After this the booth says that the vote may have been cast. Even a slow device then says so within 10 s. */
const OVERDUE_AFTER_MS = 8000;

/** Shows a screen. Any answer that the previous screen was waiting for will be ignored. */
export const show = (state: State, screen: Screen, failure?: Failure): State => ({
  ...state,
  screen,
  failure,
  task: state.task + 1,
});

/** Takes new knowledge, and marks the answers to all requests under way as out of date. */
export const withKnowledge = (state: State, knowledge: Knowledge | undefined): State => ({
  ...state,
  knowledge,
  polling: { requestId: state.polling.requestId, outdatedUpTo: state.polling.requestId, isWaiting: false, tries: 0 },
});

export const newsCountOf = (overview?: Overview): number =>
  overview ? overview.news.withdrawn.length + overview.news.notices.length : 0;

/** The session's voter or ballot is of no more use. The choices stay for the same voter's next sign-in. */
export const signOut = (state: State, failure?: Failure): State =>
  show({ ...state, contests: undefined }, { name: "sign-in" }, failure);

/** The box's last answer is out of date, so the booth claims nothing until it has the next. */
export const doubt = (state: State): State =>
  withKnowledge(state, state.knowledge && { ...state.knowledge, lastAnswer: undefined });

export function signIn(before: State, keystore?: KeystoreFile): Step {
  const requestId = before.polling.requestId + 1;
  // A look-up that is under way may be answered later than the sign-in and arrive sooner, which would turn time back.
  const polling = { ...before.polling, requestId, outdatedUpTo: requestId - 1 };
  // The session is about to change voters, so Forward must not lead to the last one's screens.
  const state = { ...before, contests: undefined, hasCode: false, polling };
  const query = state.knowledge && queryOf(state.knowledge);
  return step(show(state, { name: "sign-in", isBusy: true }), { do: "sign-in", requestId, query, keystore });
}

export function visit(before: State, place: Place): Step {
  const { contests = [], choices } = before;
  // The browser's Forward button can skip a contest that still lacks a choice.
  const short = contests.findIndex((contest) => !isAnswered(before, contest));
  const at = place === "review" && short >= 0 ? short : place;
  if (at !== "review") {
    return step(show(before, at !== "sign-in" && at < contests.length ? { name: "contest", at } : { name: "sign-in" }));
  }
  const state = { ...show(before, { name: "review" }), hasReviewed: true, newsShown: newsCountOf(before.overview) };
  return step(state, { do: "seal", task: state.task, choices });
}

export function go(before: State, place: Place): Step {
  const { state, effects } = visit(before, place);
  return step(state, { do: "push", place }, ...effects);
}

/** The tracker must be on the screen first. A device that knew earlier that no check will follow could cheat. */
export function cast(before: State, knowledge: Knowledge, sealed: Sealed): Step {
  const [{ tracker }, { replaces }] = [sealed, knowledge];
  const isRepeat = knowledge.unanswered?.includes(tracker) ?? false;
  const screen: Screen = {
    name: "sending",
    sealed: { ...sealed, challengeable: false },
    replaces,
    isRepeat,
    isBusy: true,
  };
  const state = show(withKnowledge(before, afterSending(knowledge, tracker)), screen);
  return awaitBox(state, { do: "cast", task: state.task, tracker, replaces });
}

export function fetchCodes(before: State, work?: WorkReport, failure?: Failure): Step {
  const state = show(before, { name: "codes", work, isBusy: true }, failure);
  return step(state, { do: "fetch-codes", task: state.task });
}

/** For a vote that counts already, this only fetches the finalisation code. */
export function confirm(before: State, knowledge: Knowledge): Step {
  const { screen } = before;
  const state =
    screen.name === "codes"
      ? show(withKnowledge(before, afterConfirming(knowledge, 1)), { ...screen, isBusy: true, hasConfirmed: true })
      : show(before, { name: "confirmed", isBusy: true });
  return awaitBox(state, { do: "confirm", task: state.task });
}

const awaitBox = (state: State, request: Effect): Step =>
  step(state, request, { do: "wait", ms: OVERDUE_AFTER_MS, event: { type: "overdue", task: state.task } });

/** Shows a failure on the current screen, and enables its buttons again. */
export function fail(state: State, failure: Failure): State {
  const { screen } = state;
  // This screen shows a receipt already, so "No receipt came back" would confuse.
  const told =
    screen.name === "confirmed" && failure.problem === "no-receipt" ? ({ problem: "unreachable" } as const) : failure;
  return { ...state, failure: told, screen: "isBusy" in screen ? { ...screen, isBusy: false } : screen };
}
