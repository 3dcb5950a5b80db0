/** The booth's rules. Nothing here reads a clock, a server or the page. */
import { traitsOf } from "@ostrakon/protocol";
import { followKnowledge, isFinished, MAX_PAUSE_MS, poll } from "./follow-knowledge.js";
import { afterConfirming, afterRefusal, afterReport, markedStale } from "./knowledge.js";
import { goOnUnlessNews, lookForNews } from "./news.js";
import {
  cast,
  confirm,
  doubt,
  fail,
  fetchCodes,
  go,
  newsCountOf,
  show,
  signIn,
  signOut,
  visit,
  withKnowledge,
} from "./steps.js";
import type { Failure, ProblemCode } from "./session/api.js";
import { isBusy, step } from "./state.js";
import type { Action, Answer, BoothEvent, Effect, State, Step } from "./state.js";

type Of<Type extends BoothEvent["type"]> = Extract<BoothEvent, { type: Type }>;

/** After these, what was sent may have reached the box, or may yet reach it. */
const MAY_HAVE_ARRIVED: readonly ProblemCode[] = ["no-receipt", "box-down", "stopped", "device-failed"];
/** After these, only a look-up can say what the voter should do. */
const EXPLAINED_BY_LOOK_UP: readonly ProblemCode[] = ["superseded", "already-sent", "closed"];
/** The voter has been removed, or has a new code. What the booth knew of the vote may no longer be so. */
const OFF_THE_ROLL: readonly ProblemCode[] = ["unknown-credential", "voided"];
/** After these, asking again about the same voter is of no use. */
const ENDS_POLLING: readonly ProblemCode[] = [...OFF_THE_ROLL, "unknown-election", "wrong-election"];
const BALLOT_SCREENS = ["sign-in", "contest", "review", "challenge", "sending"];
const PAUSE_STEP_MS = 1000;

const pollLater = (requestId: number, ms: number): Effect => ({
  do: "wait",
  ms: Math.min(ms, MAX_PAUSE_MS),
  event: { type: "poll-due", requestId },
});

function applyAction(state: State, action: Action): Step | undefined {
  const { screen, knowledge, contests } = state;
  if (isBusy(state)) return undefined;
  const mayMove = contests !== undefined && BALLOT_SCREENS.includes(screen.name);
  switch (action.type) {
    case "load":
      return screen.name === "loading" ? step(withKnowledge(show(state, screen), knowledge)) : undefined;
    case "sign-in":
      return screen.name === "sign-in" ? signIn(state, action.keystore) : undefined;
    case "choose": {
      if (screen.name !== "contest") return undefined;
      const choices = { ...state.choices, [action.contest]: action.answer };
      const changed = knowledge?.latest ? { ...knowledge, changed: true } : knowledge;
      return step({ ...state, choices, knowledge: changed }, { do: "choose", choices });
    }
    case "proceed":
      if (screen.name !== "contest") return undefined;
      return go(state, state.hasReviewed || screen.at + 1 === contests?.length ? "review" : screen.at + 1);
    case "go":
      return mayMove ? go(state, action.place) : undefined;
    case "traverse":
      return mayMove ? visit(state, action.place) : undefined;
    case "return":
      return knowledge && step(withKnowledge(state, markedStale(knowledge)));
    case "seal-again":
      return screen.name === "review" ? visit(state, "review") : undefined;
    case "challenge": {
      const { tracker } = action;
      if (screen.name !== "review" || !screen.sealed?.challengeable || screen.sealed.tracker !== tracker)
        return undefined;
      const next = show(state, { name: "challenge", tracker });
      // The challenge is in no entry of the history, so once it is left, nothing brings it back.
      return step(next, { do: "push", place: "review" }, { do: "challenge", task: next.task, tracker });
    }
    case "end-challenge":
      return screen.name === "challenge" ? visit(state, "review") : undefined;
    case "cast":
      if (screen.name === "review" && screen.sealed) return lookForNews(state);
      return knowledge && screen.name === "sending" ? cast(state, knowledge, screen.sealed) : undefined;
    case "fetch-codes":
      return screen.name === "codes" ? fetchCodes(state, screen.work) : undefined;
    case "confirm": {
      const mayConfirm = screen.name === "confirmed" || (screen.name === "codes" && screen.codes !== undefined);
      if (!knowledge || !mayConfirm) return undefined;
      return screen.name === "codes" && !knowledge.confirmations ? lookForNews(state) : confirm(state, knowledge);
    }
    case "fail":
      return step(fail(state, action.failure));
  }
}

function onOverview(state: State, { requestId, answer }: Of<"overview-fetched">): Step | undefined {
  if (requestId <= state.polling.outdatedUpTo) return undefined;
  // A voter who is waiting for the opening is not told of a failed request, since the next will follow.
  if ("problem" in answer) return state.overview ? undefined : step(fail(state, answer));
  const next = { ...withKnowledge(state, state.knowledge), overview: answer, failure: undefined };
  if (answer.voting !== "not-open") return step(next);
  // Once the opening time has passed, the organiser may open the election at any moment.
  const pause = answer.opensInMs > 0 ? answer.opensInMs : MAX_PAUSE_MS / 2;
  return step({ ...next, polling: { ...next.polling, isWaiting: true } }, pollLater(next.polling.requestId, pause));
}

function onReport(state: State, { requestId, answer }: Of<"looked-up">): Step | undefined {
  const { screen, knowledge, polling } = state;
  if (!knowledge) return undefined;
  const again = pollLater(requestId, PAUSE_STEP_MS * polling.tries);
  if (requestId <= polling.outdatedUpTo) return undefined;
  if (!("problem" in answer)) {
    const known = { knowledge: afterReport(knowledge, answer), polling: { ...polling, outdatedUpTo: requestId } };
    const failure = state.failure?.problem === "unreachable" ? undefined : state.failure;
    const next = { ...state, ...known, failure, overview: answer.overview };
    // The sealed ballot may be the annulled one, and the deed may have moved the voter to another group.
    const isOutdated = state.contests && answer.annulled && answer.annulled.tracker !== knowledge.annulled;
    return step(isOutdated ? signOut(next) : next, again);
  }
  if (
    !ENDS_POLLING.includes(answer.problem) ||
    (screen.name === "receipt" && !OFF_THE_ROLL.includes(answer.problem)) ||
    (screen.name === "sign-in" && screen.isBusy)
  ) {
    return step(
      screen.name === "loading" ? show(state, { name: "sign-in" }, { problem: "unreachable" }) : state,
      again,
    );
  }
  return step(signOut(withKnowledge(state, undefined), answer));
}

function onSignIn(before: State, { requestId, answer }: Of<"signed-in">): Step {
  const polling = { ...before.polling, isWaiting: false };
  if ("problem" in answer) {
    return step(fail(OFF_THE_ROLL.includes(answer.problem) ? doubt(before) : { ...before, polling }, answer));
  }
  const { credential, contests, shuffled, report } = answer;
  const earlier = before.knowledge?.voter === credential ? before.knowledge : undefined;
  const isOvertaken = earlier !== undefined && requestId <= polling.outdatedUpTo;
  const knowledge = isOvertaken ? earlier : afterReport(earlier ?? { voter: credential }, report);
  const overview = isOvertaken ? before.overview : report.overview;
  const kept = Object.entries(before.choices).filter(([id]) => earlier && contests.some((each) => each.id === id));
  const state: State = {
    ...show(withKnowledge(before, knowledge), { name: "sign-in" }),
    overview,
    contests,
    shuffled,
    choices: Object.fromEntries(kept),
    newsShown: newsCountOf(overview),
    hasReviewed: false,
  };
  const followed = followKnowledge(state);
  return followed.state.screen.name === "sign-in" ? go(state, 0) : followed;
}

function onCastAnswer(state: State, { task, tracker, replaces, answer }: Of<"cast-answered">): Step | undefined {
  const { screen, knowledge, overview } = state;
  // A look-up has settled this ballot already, and knows more than its reply.
  if (!overview || !knowledge?.unanswered?.includes(tracker) || knowledge.replaces !== replaces) return undefined;
  const isAwaited = task === state.task;
  if (!("problem" in answer)) {
    const counted = traitsOf(overview.manifest).hasReturnCodes ? undefined : answer;
    const last = { ballot: answer, replacesEarlier: replaces !== undefined, counted };
    // A reply that was held up, or that repeats a lost one, may be for a ballot that has since been replaced.
    const isFresh = isAwaited && isBusy(state) && screen.name === "sending" && !screen.isRepeat;
    const report = { overview: { ...overview, isFinal: false }, last, own: tracker };
    return step(withKnowledge(state, afterReport(knowledge, report, isFresh)));
  }
  if (MAY_HAVE_ARRIVED.includes(answer.problem)) return isAwaited ? step(fail(state, answer)) : undefined;
  const next = withCloseNoted(answer, withKnowledge(state, afterRefusal(knowledge, tracker)));
  if (screen.name !== "sending" || screen.sealed.tracker !== tracker) return step(next);
  if (EXPLAINED_BY_LOOK_UP.includes(answer.problem)) return step(next);
  if (answer.problem === "revoked-certificate") return step(signOut(next, answer));
  return step(show(next, { name: "review", sealed: screen.sealed }, answer));
}

function onConfirmAnswer(state: State, { task, answer }: Of<"confirm-answered">): Step | undefined {
  const { screen, knowledge, overview } = state;
  const last = knowledge?.lastAnswer?.last;
  if (!overview || !knowledge || (screen.name !== "codes" && screen.name !== "confirmed")) return undefined;
  if (!("problem" in answer)) {
    const { receipt, finalisationCode, missing } = answer;
    if (!last || last.ballot.tracker !== receipt.tracker) return undefined;
    const known = afterReport(knowledge, { overview, last: { ...last, counted: receipt }, own: knowledge.own });
    if (missing && missing !== "closed") {
      const retry = { name: "confirmed", isBusy: false } as const;
      const problem = missing === "unreachable" ? "no-finalisation" : "finalisation-refused";
      // The service also refuses a sheet that the office has just voided, which a look-up finds.
      return step(show(withKnowledge(state, markedStale(known)), retry, { problem }));
    }
    const work = screen.name === "codes" ? screen.work : undefined;
    const isCodeLost = missing === "closed";
    const done = show(withKnowledge(state, known), { name: "receipt", finalisationCode, isCodeLost, work });
    return step({ ...done, choices: {}, contests: undefined });
  }
  const isRefused = screen.name === "codes" && !MAY_HAVE_ARRIVED.includes(answer.problem);
  const settled = isRefused ? withCloseNoted(answer, withKnowledge(state, afterConfirming(knowledge, -1))) : state;
  const next = OFF_THE_ROLL.includes(answer.problem) ? doubt(settled) : settled;
  return step(task === state.task ? fail(next, answer) : next);
}

const withCloseNoted = ({ problem }: Failure, state: State): State =>
  problem === "closed" && state.overview ? { ...state, overview: { ...state.overview, voting: "closed" } } : state;

function applyAnswer(state: State, event: Answer): Step | undefined {
  const { screen, knowledge, polling } = state;
  // The worker has died, and the voter's key with it, so the voter must sign in again.
  if (state.contests && "answer" in event && "problem" in event.answer && event.answer.problem === "stopped") {
    return step(signOut(withKnowledge(state, knowledge), event.answer));
  }
  if (event.type === "overview-fetched") return onOverview(state, event);
  if (event.type === "looked-up") return onReport(state, event);
  if (event.type === "signed-in") return onSignIn(state, event);
  if (event.type === "cast-answered") return onCastAnswer(state, event);
  if (event.type === "confirm-answered") return onConfirmAnswer(state, event);
  if (event.type === "poll-due") {
    return event.requestId === polling.requestId
      ? step({ ...state, polling: { ...polling, isWaiting: false } })
      : undefined;
  }
  if (event.task !== state.task) return undefined;
  if (event.type === "news-fetched") return goOnUnlessNews(state, event.answer);
  if (event.type === "news-overdue") return goOnUnlessNews(state);
  if (event.type === "overdue") return isBusy(state) ? step(fail(state, { problem: "no-receipt" })) : undefined;
  if ("problem" in event.answer) {
    // The code service knows of a deed, which the box can explain.
    if (["closed", ...OFF_THE_ROLL].includes(event.answer.problem)) return step(fail(doubt(state), event.answer));
    return step(fail(screen.name === "challenge" ? show(state, { name: "review" }) : state, event.answer));
  }
  if ("tracker" in event.answer) {
    const sealed = event.answer;
    const changed = knowledge?.latest === undefined || knowledge.latest === sealed.tracker ? undefined : true;
    return step({ ...state, screen: { name: "review", sealed }, knowledge: knowledge && { ...knowledge, changed } });
  }
  if (screen.name === "challenge") return step({ ...state, screen: { ...screen, ...event.answer } });
  if (screen.name !== "codes" || !("codes" in event.answer)) return undefined;
  const { codes } = event.answer;
  const next = { ...state, screen: { ...screen, codes, isBusy: false } };
  // There are no codes for a ballot that has been confirmed, as in another tab.
  return step(codes ? next : doubt(next));
}

export function transition(before: State, event: BoothEvent): Step {
  const first =
    ("task" in event || "requestId" in event ? applyAnswer(before, event) : applyAction(before, event)) ?? step(before);
  const second = followKnowledge(first.state);
  const { state, effects } = poll(second.state);
  const ending: Effect[] = isFinished(state) && !isFinished(before) ? [{ do: "end" }] : [];
  return step(state, ...first.effects, ...second.effects, ...effects, ...ending);
}
