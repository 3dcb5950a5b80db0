/** The steps that both the voter and the box's answers can lead to. */
import { isWithinLimits } from "@ostrakon/protocol";
import type { KeystoreFile } from "./certificate/api.js";
import { afterConfirming, afterSending, questionOf, type Knowledge } from "./knowledge.js";
import type { Failure, Sealed, WorkReport } from "./session/api.js";
import { chosenIn, step, type Effect, type Place, type Screen, type State, type Step } from "./state.js";

/** After this the voter hears that the vote may have been cast. It leaves a slow device time to say so within 10 s. */
export const PATIENCE_MS = 8000;

/** Whatever the last screen waited for is given up. */
export const show = (state: State, screen: Screen, failure?: Failure): State => ({
  ...state,
  screen,
  failure,
  task: state.task + 1,
});

/** Knowledge that is newer than any answer under way. */
export const knowing = (state: State, knowledge: Knowledge | undefined): State => ({
  ...state,
  knowledge,
  inquiry: { asked: state.inquiry.asked, outdated: state.inquiry.asked, isWaiting: false, tries: 0 },
});

export function signIn(before: State, keystore?: KeystoreFile): Step {
  const asked = before.inquiry.asked + 1;
  // The session is about to change voters, so Forward must not lead to the last one's screens.
  const state = { ...before, contests: undefined, hasCode: false, inquiry: { ...before.inquiry, asked } };
  const question = state.knowledge && questionOf(state.knowledge);
  return step(show(state, { name: "sign-in", isBusy: true }), { do: "sign-in", asked, question, keystore });
}

export function visit(before: State, place: Place): Step {
  const { contests = [], choices } = before;
  // The browser's Forward button can skip a contest that still lacks a choice.
  const short = contests.findIndex((contest) => !isWithinLimits(contest, chosenIn(before, contest)));
  const at = place === "review" && short >= 0 ? short : place;
  if (at !== "review") {
    return step(show(before, at !== "sign-in" && at < contests.length ? { name: "contest", at } : { name: "sign-in" }));
  }
  const state = { ...show(before, { name: "review" }), hasReviewed: true };
  return step(state, { do: "seal", task: state.task, choices });
}

export function go(before: State, place: Place): Step {
  const { state, effects } = visit(before, place);
  return step(state, { do: "push", place }, ...effects);
}

/** Only a ballot whose tracker is on the screen: a device that knew earlier that it will not be checked could cheat. */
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
  const state = show(knowing(before, afterSending(knowledge, tracker)), screen);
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
      ? show(knowing(before, afterConfirming(knowledge, 1)), { ...screen, isBusy: true, hasConfirmed: true })
      : show(before, { name: "confirmed", isBusy: true });
  return awaitBox(state, { do: "confirm", task: state.task });
}

const awaitBox = (state: State, request: Effect): Step =>
  step(state, request, { do: "wait", ms: PATIENCE_MS, alarm: { type: "overdue", task: state.task } });

/** Stays on the screen, and gives its buttons back. */
export function fail(state: State, failure: Failure): State {
  const { screen } = state;
  // A vote that counts has its receipt on the screen.
  const told =
    screen.name === "confirmed" && failure.problem === "no-receipt" ? ({ problem: "unreachable" } as const) : failure;
  return { ...state, failure: told, screen: "isBusy" in screen ? { ...screen, isBusy: false } : screen };
}
