/** Runs after every event. From what the booth now knows, it decides the screen and the next request to the box. */
import { traitsOf } from "@ostrakon/protocol";
import { needsLookUp, queryOf, voteStatusOf, type Knowledge } from "./knowledge.js";
import { cast, confirm, fetchCodes, show, signIn } from "./steps.js";
import type { Overview } from "./session/api.js";
import { isBusy, isLastScreen, step, type Effect, type Screen, type State, type Step } from "./state.js";

/** The longest pause between two requests to the box, whether or not the first was answered. */
export const MAX_PAUSE_MS = 15_000;

/** Voting is over for this tab, so nothing of the choices is kept. */
const conclude = (state: State, screen: Screen): Step =>
  step(state.screen.name === screen.name ? state : { ...show(state, screen), choices: {}, contests: undefined });

/** Decides the screen while nobody has signed in. */
function followElection(state: State, { voting }: Overview): Step {
  const name = voting === "not-open" ? "not-open" : "sign-in";
  if (state.screen.name === name) return step(state);
  // After the close there is nothing to do but to learn whether a vote counts.
  return voting === "closed" && state.hasCode ? signIn(state) : step(show(state, { name }));
}

function followVote(state: State, knowledge: Knowledge, overview: Overview): Step {
  const { screen, contests } = state;
  const { latest, own, changed, replaces, unanswered, lastAnswer } = knowledge;
  const status = voteStatusOf(knowledge, overview);
  const [isClosed, hasCodes] = [overview.voting === "closed", traitsOf(overview.manifest).hasReturnCodes];
  const sealed = "sealed" in screen ? screen.sealed : undefined;
  const isVoting = ["contest", "review", "challenge", "sending"].includes(screen.name);
  /** With return codes a voter has one ballot. This says that the box's is not the one being made in this tab. */
  const wasOvertaken = isVoting && sealed?.tracker !== replaces;

  if (screen.name === "receipt" && status.is !== "none" && status.is !== "annulled") return step(state);
  if ("vote" in status && hasCodes) {
    // Do not ask for the confirmation code once it can give nothing.
    const isCodeLost = overview.isOver && overview.manifest.format !== 1;
    if (!contests || isCodeLost) return conclude(state, { name: "receipt", isCodeLost });
    if (screen.name === "confirmed") return step(state);
    const confirmed = show(
      state,
      { name: "confirmed", isBusy: false },
      wasOvertaken ? { problem: "already-sent" } : undefined,
    );
    return screen.name === "codes" && screen.hasConfirmed ? confirm(confirmed, knowledge) : step(confirmed);
  }
  // Do not show the receipt to a voter who is in the middle of making other choices.
  const isStillChoosing = isVoting && !sealed && !isClosed;
  if ("vote" in status && own !== undefined && own === latest && !changed && !isStillChoosing) {
    return conclude(state, { name: "receipt", work: sealed?.work });
  }
  if (screen.name === "confirmed" && status.is === "unknown") return step(state);
  // With return codes the key is still needed, in case the confirmation turns out to have come in time.
  if (isClosed && !(screen.name === "codes" && status.is === "unknown")) return conclude(state, { name: "closed" });

  if (["receipt", "closed", "not-open"].includes(screen.name)) return step(show(state, { name: "sign-in" }));
  if (!lastAnswer) return step(state);
  if (screen.name === "loading") return step(show(state, { name: "sign-in" }, { problem: "reloaded" }));
  if (hasCodes && lastAnswer.last && contests && screen.name !== "codes") {
    return fetchCodes(
      state,
      wasOvertaken ? undefined : sealed?.work,
      wasOvertaken ? { problem: "already-sent" } : undefined,
    );
  }
  if (screen.name !== "sending" || unanswered?.includes(screen.sealed.tracker)) return step(state);
  // Another ballot reached the box first. One from this tab is replaced at once. The voter must be told of any other.
  if (own !== undefined && own === replaces && own !== screen.replaces) return cast(state, knowledge, screen.sealed);
  return step(show(state, { name: "review", sealed: screen.sealed }, { problem: "superseded" }));
}

export function followKnowledge(state: State): Step {
  const { screen, knowledge, overview } = state;
  if (!overview || (screen.name === "sign-in" && screen.isBusy)) return step(state);
  if (overview.cancellation) return conclude(state, { name: "cancelled" });
  return knowledge ? followVote(state, knowledge, overview) : followElection(state, overview);
}

/** Asks the box for as long as anything is in doubt, and until voting opens. */
export function poll(state: State): Step {
  const { screen, knowledge, overview, polling } = state;
  if (polling.isWaiting) return step(state);
  const requestId = polling.requestId + 1;
  let request: Effect | undefined;
  if (overview && knowledge) {
    // Do not poll while a reply to the voter's own action can still be expected, since that comes sooner.
    const awaitsReply = isBusy(state) && (screen.name === "sign-in" || knowledge.lastAnswer !== undefined);
    if (needsLookUp(knowledge, overview) && !awaitsReply) {
      request = { do: "look-up", requestId, query: queryOf(knowledge) };
    }
  } else if (overview ? overview.voting === "not-open" : !state.failure) request = { do: "fetch-overview", requestId };
  if (!request) return step(state);
  const next = { ...polling, requestId, isWaiting: true, tries: polling.tries + 1 };
  return step({ ...state, polling: next }, request, {
    do: "wait",
    ms: MAX_PAUSE_MS,
    event: { type: "poll-due", requestId },
  });
}

/** The voter is on a last screen, and the box has nothing more to say about the vote. */
export const isFinished = ({ screen, knowledge, overview }: State): boolean =>
  isLastScreen(screen) && !(knowledge && overview && needsLookUp(knowledge, overview));
