/** The booth's rules. Nothing here reads a clock, a server or the page. */
import { followKnowledge, inquire, isFinished, MAX_PAUSE_MS } from "./follow.js";
import { afterConfirming, afterHearing, afterRefusal } from "./knowledge.js";
import { cast, confirm, fail, fetchCodes, go, knowing, show, signIn, visit } from "./moves.js";
import type { Failure, Problem } from "./session/api.js";
import {
  isBusy,
  step,
  type Action,
  type Answer,
  type BoothEvent,
  type Effect,
  type State,
  type Step,
} from "./state.js";

type Of<Type extends BoothEvent["type"]> = Extract<BoothEvent, { type: Type }>;

/** After these, what was sent may have reached the box, or may yet reach it. */
const SETTLES_NOTHING: readonly Problem[] = ["no-receipt", "box-down", "stopped", "device-failed"];
/** After these, only a look-up can say what the voter should do. */
const EXPLAINED_BY_LOOK_UP: readonly Problem[] = ["superseded", "already-sent", "closed"];
/** After these, asking again about the same voter is of no use. */
const ENDS_INQUIRY: readonly Problem[] = ["unknown-credential", "unknown-election", "wrong-election"];
const BALLOT_SCREENS = ["sign-in", "contest", "review", "challenge", "sending"];
const PAUSE_STEP_MS = 1000;

const askAgain = (asked: number, ms: number): Effect => ({
  do: "wait",
  ms: Math.min(ms, MAX_PAUSE_MS),
  alarm: { type: "ask-again", asked },
});

function act(state: State, action: Action): Step | undefined {
  const { screen, knowledge, contests } = state;
  if (isBusy(state)) return undefined;
  const mayMove = contests !== undefined && BALLOT_SCREENS.includes(screen.name);
  switch (action.type) {
    case "load":
      return screen.name === "loading" ? step(knowing(show(state, screen), knowledge)) : undefined;
    case "sign-in":
      return screen.name === "sign-in" ? signIn(state, action.keystore) : undefined;
    case "choose": {
      if (screen.name !== "contest") return undefined;
      const choices = { ...state.choices, [action.contest]: action.options };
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
      return knowledge && "sealed" in screen && screen.sealed ? cast(state, knowledge, screen.sealed) : undefined;
    case "fetch-codes":
      return screen.name === "codes" ? fetchCodes(state, screen.work) : undefined;
    case "confirm": {
      const mayConfirm = screen.name === "confirmed" || (screen.name === "codes" && screen.codes !== undefined);
      return knowledge && mayConfirm ? confirm(state, knowledge) : undefined;
    }
    case "fail":
      return step(fail(state, action.failure));
  }
}

function looked(state: State, { asked, answer }: Of<"looked">): Step | undefined {
  if (asked <= state.inquiry.outdated) return undefined;
  // A voter who waits for the opening is not troubled with a look that failed.
  if ("problem" in answer) return state.overview ? undefined : step(fail(state, answer));
  const next = { ...knowing(state, state.knowledge), overview: answer, failure: undefined };
  if (answer.voting !== "not-open") return step(next);
  // Past the opening time it is the organiser who is awaited, and nobody knows for how long.
  const pause = answer.opensInMs > 0 ? answer.opensInMs : MAX_PAUSE_MS / 2;
  return step({ ...next, inquiry: { ...next.inquiry, isWaiting: true } }, askAgain(next.inquiry.asked, pause));
}

function reported(state: State, { asked, answer }: Of<"reported">): Step | undefined {
  const { screen, knowledge, inquiry } = state;
  if (!knowledge) return undefined;
  const again = askAgain(asked, PAUSE_STEP_MS * inquiry.tries);
  if (asked <= inquiry.outdated) return undefined;
  if (!("problem" in answer)) {
    const known = { knowledge: afterHearing(knowledge, answer), inquiry: { ...inquiry, outdated: asked } };
    const failure = state.failure?.problem === "unreachable" ? undefined : state.failure;
    return step({ ...state, ...known, failure, overview: answer.overview }, again);
  }
  if (
    !ENDS_INQUIRY.includes(answer.problem) ||
    screen.name === "receipt" ||
    (screen.name === "sign-in" && screen.isBusy)
  ) {
    return step(
      screen.name === "loading" ? show(state, { name: "sign-in" }, { problem: "unreachable" }) : state,
      again,
    );
  }
  return step(show({ ...knowing(state, undefined), contests: undefined }, { name: "sign-in" }, answer));
}

function signedIn(before: State, { asked, answer }: Of<"signed-in">): Step {
  const inquiry = { ...before.inquiry, isWaiting: false };
  if ("problem" in answer) return step(fail({ ...before, inquiry }, answer));
  const { credential, contests, report } = answer;
  const earlier = before.knowledge?.voter === credential ? before.knowledge : undefined;
  const isOvertaken = earlier !== undefined && asked <= inquiry.outdated;
  const knowledge = isOvertaken ? earlier : afterHearing(earlier ?? { voter: credential }, report);
  const state: State = {
    ...show(knowing(before, knowledge), { name: "sign-in" }),
    overview: isOvertaken ? before.overview : report.overview,
    contests,
    choices: earlier ? before.choices : {},
    hasReviewed: false,
  };
  const followed = followKnowledge(state);
  return followed.state.screen.name === "sign-in" ? go(state, 0) : followed;
}

function castAnswered(state: State, { task, tracker, replaces, answer }: Of<"cast-answered">): Step | undefined {
  const { screen, knowledge, overview } = state;
  // A look-up has settled this ballot already, and knows more than its reply.
  if (!overview || !knowledge?.unanswered?.includes(tracker) || knowledge.replaces !== replaces) return undefined;
  const isAwaited = task === state.task;
  if (!("problem" in answer)) {
    const counted = overview.manifest.codeService ? undefined : answer;
    const last = { ballot: answer, replacesEarlier: replaces !== undefined, counted };
    // A reply that was held up, or that repeats a lost one, may be for a ballot that has since been replaced.
    const isFresh = isAwaited && isBusy(state) && screen.name === "sending" && !screen.isRepeat;
    const report = { overview: { ...overview, isFinal: false }, last, own: tracker };
    return step(knowing(state, afterHearing(knowledge, report, isFresh)));
  }
  if (SETTLES_NOTHING.includes(answer.problem)) return isAwaited ? step(fail(state, answer)) : undefined;
  const next = closedBy(answer, knowing(state, afterRefusal(knowledge, tracker)));
  if (screen.name !== "sending" || screen.sealed.tracker !== tracker) return step(next);
  if (EXPLAINED_BY_LOOK_UP.includes(answer.problem)) return step(next);
  return step(show(next, { name: "review", sealed: screen.sealed }, answer));
}

function confirmAnswered(state: State, { task, answer }: Of<"confirm-answered">): Step | undefined {
  const { screen, knowledge, overview } = state;
  const last = knowledge?.heard?.last;
  if (!overview || !knowledge || (screen.name !== "codes" && screen.name !== "confirmed")) return undefined;
  if (!("problem" in answer)) {
    const { receipt, finalisationCode } = answer;
    if (!last || last.ballot.tracker !== receipt.tracker) return undefined;
    const known = afterHearing(knowledge, { overview, last: { ...last, counted: receipt }, own: knowledge.own });
    const work = screen.name === "codes" ? screen.work : undefined;
    const done = show(knowing(state, known), { name: "receipt", finalisationCode, work });
    return step({ ...done, choices: {}, contests: undefined });
  }
  const isRefused = screen.name === "codes" && !SETTLES_NOTHING.includes(answer.problem);
  const next = isRefused ? closedBy(answer, knowing(state, afterConfirming(knowledge, -1))) : state;
  return step(task === state.task ? fail(next, answer) : next);
}

const closedBy = ({ problem }: Failure, state: State): State =>
  problem === "closed" && state.overview ? { ...state, overview: { ...state.overview, voting: "closed" } } : state;

function hear(state: State, event: Answer): Step | undefined {
  const { screen, knowledge, inquiry } = state;
  // Whichever call it was, the voter's key has gone with the worker.
  if (state.contests && "answer" in event && "problem" in event.answer && event.answer.problem === "stopped") {
    return step(show({ ...knowing(state, knowledge), contests: undefined }, { name: "sign-in" }, event.answer));
  }
  if (event.type === "looked") return looked(state, event);
  if (event.type === "reported") return reported(state, event);
  if (event.type === "signed-in") return signedIn(state, event);
  if (event.type === "cast-answered") return castAnswered(state, event);
  if (event.type === "confirm-answered") return confirmAnswered(state, event);
  if (event.type === "ask-again") {
    return event.asked === inquiry.asked ? step({ ...state, inquiry: { ...inquiry, isWaiting: false } }) : undefined;
  }
  if (event.task !== state.task) return undefined;
  if (event.type === "overdue") return isBusy(state) ? step(fail(state, { problem: "no-receipt" })) : undefined;
  if ("problem" in event.answer) {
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
  return step(codes ? next : knowing(next, knowledge && { ...knowledge, heard: undefined }));
}

export function transition(before: State, event: BoothEvent): Step {
  const first = ("task" in event || "asked" in event ? hear(before, event) : act(before, event)) ?? step(before);
  const second = followKnowledge(first.state);
  const { state, effects } = inquire(second.state);
  const ending: Effect[] = isFinished(state) && !isFinished(before) ? [{ do: "end" }] : [];
  return step(state, ...first.effects, ...second.effects, ...effects, ...ending);
}
