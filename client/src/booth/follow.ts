/** What follows from the booth's knowledge, whichever event has brought it: the screen, and the next question. */
import { needsLookUp, questionOf, standingOf, type Knowledge } from "./knowledge.js";
import { cast, confirm, fetchCodes, show, signIn } from "./moves.js";
import type { Overview } from "./session/api.js";
import { isBusy, step, type Effect, type Screen, type State, type Step } from "./state.js";

/** No question waits longer for the one before it, whether that was answered or not. */
export const MAX_PAUSE_MS = 15_000;

/** Voting is over for this tab, so nothing of the choices is kept. */
const conclude = (state: State, screen: Screen): Step =>
  step(state.screen.name === screen.name ? state : { ...show(state, screen), choices: {}, contests: undefined });

/** Before anybody has signed in. */
function followElection(state: State, { voting }: Overview): Step {
  const name = voting === "not-open" ? "not-open" : "sign-in";
  if (state.screen.name === name) return step(state);
  // After the close there is nothing to do but to learn whether a vote counts.
  return voting === "closed" && state.hasCode ? signIn(state) : step(show(state, { name }));
}

function followVote(state: State, knowledge: Knowledge, overview: Overview): Step {
  const { screen, contests } = state;
  const { latest, own, changed, replaces, unanswered, heard } = knowledge;
  const standing = standingOf(knowledge, overview);
  const [isClosed, hasCodes] = [overview.voting === "closed", overview.manifest.codeService !== undefined];
  const sealed = "sealed" in screen ? screen.sealed : undefined;
  const isVoting = ["contest", "review", "challenge", "sending"].includes(screen.name);
  /** With return codes: the voter's one ballot is another than the one in the making here. */
  const wasBeaten = isVoting && sealed?.tracker !== replaces;

  if (screen.name === "receipt" && standing.is !== "none") return step(state);
  if ("vote" in standing && hasCodes) {
    if (!contests) return conclude(state, { name: "receipt" });
    if (screen.name === "confirmed") return step(state);
    const confirmed = show(
      state,
      { name: "confirmed", isBusy: false },
      wasBeaten ? { problem: "already-sent" } : undefined,
    );
    return screen.name === "codes" && screen.hasConfirmed ? confirm(confirmed, knowledge) : step(confirmed);
  }
  // A voter who is at work on other choices is not taken away from them.
  const isAtWork = isVoting && !sealed && !isClosed;
  if ("vote" in standing && own !== undefined && own === latest && !changed && !isAtWork) {
    return conclude(state, { name: "receipt", work: sealed?.work });
  }
  if (screen.name === "confirmed" && standing.is === "unknown") return step(state);
  // With return codes the key is still needed, in case the confirmation turns out to have come in time.
  if (isClosed && !(screen.name === "codes" && standing.is === "unknown")) return conclude(state, { name: "closed" });

  if (["receipt", "closed", "not-open"].includes(screen.name)) return step(show(state, { name: "sign-in" }));
  if (!heard) return step(state);
  if (screen.name === "loading") return step(show(state, { name: "sign-in" }, { problem: "reloaded" }));
  if (hasCodes && heard.last && contests && screen.name !== "codes") {
    return fetchCodes(state, wasBeaten ? undefined : sealed?.work, wasBeaten ? { problem: "already-sent" } : undefined);
  }
  if (screen.name !== "sending" || unanswered?.includes(screen.sealed.tracker)) return step(state);
  // Another ballot got there first. The voter meant to replace one from this tab, but must hear of any other.
  if (own !== undefined && own === replaces && own !== screen.replaces) return cast(state, knowledge, screen.sealed);
  return step(show(state, { name: "review", sealed: screen.sealed }, { problem: "superseded" }));
}

export function followKnowledge(state: State): Step {
  const { screen, knowledge, overview } = state;
  if (!overview || (screen.name === "sign-in" && screen.isBusy)) return step(state);
  return knowledge ? followVote(state, knowledge, overview) : followElection(state, overview);
}

/** Asks the box for as long as anything is in doubt, and until voting opens. */
export function inquire(state: State): Step {
  const { screen, knowledge, overview, inquiry } = state;
  if (inquiry.isWaiting) return step(state);
  const asked = inquiry.asked + 1;
  let request: Effect | undefined;
  if (overview && knowledge) {
    // While a reply can still be expected, that is the quicker answer.
    const awaitsReply = isBusy(state) && (screen.name === "sign-in" || knowledge.heard !== undefined);
    if (needsLookUp(knowledge, overview) && !awaitsReply) {
      request = { do: "look-up", asked, question: questionOf(knowledge) };
    }
  } else if (overview ? overview.voting === "not-open" : !state.failure) request = { do: "look", asked };
  if (!request) return step(state);
  const next = { ...inquiry, asked, isWaiting: true, tries: inquiry.tries + 1 };
  return step({ ...state, inquiry: next }, request, {
    do: "wait",
    ms: MAX_PAUSE_MS,
    alarm: { type: "ask-again", asked },
  });
}

/** The voter has the last word on the vote, and nothing remains to be asked. */
export const isFinished = ({ screen, knowledge, overview }: State): boolean =>
  (screen.name === "receipt" || screen.name === "closed") &&
  !(knowledge && overview && needsLookUp(knowledge, overview));
